{{ answer|safe }}
<h4>{{ t["own_rubric"] }}</h4>
<ul>{% for item in rubric %}<li>{{ item|safe }}</li>{% endfor %}</ul>
