<ul>
{%- for node in [root] recursive -%}
<li>{% if node.answer %}{{ node.answer }} → {% endif %}{{ node.text }}
  {%- if node.children %}<ul>{{ loop(node.children) }}</ul>{% endif -%}
</li>
{%- endfor -%}
</ul>{# no final line break -#}
