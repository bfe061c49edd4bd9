{# Our styles. All rest on the document's own Normal, so a template's fonts carry over. Word is strict about the order of settings. #}
{% macro style(name, paragraph="", run="", base="QuizText") %}
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Quiz{{ name.replace(" ", "") }}"><w:name w:val="Quiz {{ name }}"/>
{% if base %}<w:basedOn w:val="{{ base }}"/>{% endif %}
<w:qFormat/><w:pPr>{{ paragraph | safe }}</w:pPr><w:rPr>{{ run | safe }}</w:rPr></w:style>
{% endmacro %}
{% macro spacing(before, after, line=0, rule="auto") %}<w:spacing w:before="{{ before }}" w:after="{{ after }}"{% if line %} w:line="{{ line }}" w:lineRule="{{ rule }}"{% endif %}/>{% endmacro %}
{% macro size(half_points) %}<w:sz w:val="{{ half_points }}"/>{% endmacro %}
{% macro numbered(level) %}<w:numPr><w:ilvl w:val="{{ level }}"/><w:numId w:val="{{ questions }}"/></w:numPr>{% endmacro %}
{% macro lines(sides, space=0, colour="auto") %}{% for side in sides.split() %}<w:{{ side }} w:val="single" w:sz="4" w:space="{{ space }}" w:color="{{ colour }}"/>{% endfor %}{% endmacro %}
{% macro margins(side) %}<w:tblCellMar><w:left w:w="{{ side }}" w:type="dxa"/><w:right w:w="{{ side }}" w:type="dxa"/></w:tblCellMar>{% endmacro %}
{% autoescape false %}
{% set keep, centre, grey = "<w:keepNext/>", '<w:jc w:val="center"/>', '<w:color w:val="464646"/>' %}
{% set hanging = '<w:ind w:left="420" w:hanging="420"/>' %}
{% set heading = ('<w:rFonts w:eastAsia="SimHei"/>' if is_plain else "") ~ "<w:b/>" %}
{% set mono = '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas" w:cs="Consolas"/>' %}
<w:styles {{ namespaces }}>
{# A template's exact line height would cut off fractions and figures, and its grid would spread them. Chinese fonts bring their own leading. #}
{{ style("Text", '<w:snapToGrid w:val="0"/>' ~ spacing(0, 70, 240 if lang == "zh" else 252) ~ '<w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/>', '<w:lang w:eastAsia="zh-CN"/>', base=normal | e if normal else "") }}
{{ style("Title", keep ~ spacing(0, 100) ~ centre, heading ~ size(32)) }}
{{ style("Subtitle", spacing(0, 60) ~ centre) }}
{{ style("Instructions", "<w:pBdr>" ~ lines("top bottom", 4) ~ "</w:pBdr>" ~ spacing(100, 140)) }}
{{ style("Section", keep ~ "<w:pBdr>" ~ lines("bottom", 2) ~ "</w:pBdr>" ~ spacing(240, 60) ~ '<w:outlineLvl w:val="0"/>', heading ~ size(26)) }}
{{ style("Question", keep ~ numbered(0) ~ '<w:tabs><w:tab w:val="right" w:pos="%d"/></w:tabs>' % width ~ spacing(180, 70) ~ hanging ~ '<w:outlineLvl w:val="1"/>', heading) }}
{{ style("Untitled Question", '<w:tabs><w:tab w:val="left" w:pos="420"/></w:tabs>' ~ spacing(180, 80)) }}
{{ style("Part", numbered(1) ~ hanging) }}
{{ style("Option", numbered(2) ~ spacing(0, 50) ~ hanging) }}
{{ style("Subheading", keep ~ spacing(120, 50), heading) }}
{{ style("Notes", '<w:tabs><w:tab w:val="right" w:pos="%d"/></w:tabs>' % width, base="QuizSubheading") }}
{{ style("List", spacing(0, 50)) }}
{{ style("Quote", "<w:pBdr>" ~ lines("left", 8, "808080") ~ "</w:pBdr>") }}
{{ style("Rule", "<w:pBdr>" ~ lines("bottom") ~ "</w:pBdr>") }}
{{ style("Equation", centre) }}
{{ style("Listing", '<w:shd w:val="clear" w:color="auto" w:fill="F3F3F3"/>' ~ spacing(40, 120, 240), mono ~ "<w:noProof/>" ~ size(18)) }}
{{ style("Figure", spacing(60, 60, 240) ~ centre) }}
{{ style("Caption", centre, grey ~ size(18)) }}
{{ style("Note", "", grey ~ size(18)) }}
{{ style("Rough Work", "<w:pBdr>" ~ lines("top", 4, "808080") ~ "</w:pBdr>" ~ spacing(240, 0), base="QuizNote") }}
{{ style("Answer") }}
{{ style("Wrong Answer", '<w:ind w:left="240" w:hanging="240"/>', size(20)) }}
{{ style("Cell", spacing(20, 20, 240) ~ centre) }}
{{ style("Cell Text", '<w:jc w:val="left"/>', base="QuizCell") }}
{{ style("Cell Small", "", size(16), base="QuizCell") }}
{{ style("Label", '<w:ind w:right="100"/><w:jc w:val="right"/>', base="QuizCell") }}
{{ style("How", "", grey ~ size(18), base="QuizLabel") }}
{{ style("Working", spacing(0, 0, 454, "exact")) }}
{{ style("Gap", spacing(0, 0, 70, "exact"), size(4)) }}
<w:style w:type="character" w:customStyle="1" w:styleId="QuizAside"><w:name w:val="Quiz Aside"/><w:rPr>{{ grey ~ size(18) }}</w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="QuizCode"><w:name w:val="Quiz Code"/><w:rPr>{{ mono ~ "<w:noProof/>" ~ size(19) }}</w:rPr></w:style>
<w:style w:type="table" w:customStyle="1" w:styleId="QuizLayout"><w:name w:val="Quiz Layout"/><w:tblPr>{{ margins(0) }}</w:tblPr></w:style>
<w:style w:type="table" w:customStyle="1" w:styleId="QuizTable"><w:name w:val="Quiz Table"/>
<w:tblPr><w:tblBorders>{{ lines("top left bottom right insideH insideV", 0, "808080") }}</w:tblBorders>{{ margins(60) }}</w:tblPr>
<w:tcPr><w:vAlign w:val="center"/></w:tcPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="EEEEEE"/></w:tcPr></w:tblStylePr>
</w:style>
</w:styles>
{% endautoescape %}
