<figure>{% include "figures/drawing.svg" %}<figcaption>{{ label }}</figcaption><div class="text-form">{{ text_form | safe }}</div></figure>{# no final line break -#}
