<?xml version="1.0" encoding="UTF-8"?>
{% set instructions = content.instructions() %}
<assessmentTest xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ id }}" title="{{ title }}">
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"/>
<testPart identifier="{{ id }}_part" navigationMode="nonlinear" submissionMode="simultaneous">
<assessmentSection identifier="{{ id }}_questions" title="{{ title }}" visible="true">
  {% if instructions %}
  <rubricBlock view="candidate">{{ instructions|safe }}</rubricBlock>
  {% endif %}
  {% for pool in pools %}
  <assessmentSection identifier="{{ pool.id }}" title="{{ pool.name }}" visible="false">
    <selection select="1"/>
    {% for item_id, _, _ in pool.entries() %}
    <assessmentItemRef identifier="{{ item_id }}" href="{{ item_id }}.xml"/>
    {% endfor %}
  </assessmentSection>
  {% endfor %}
</assessmentSection>
</testPart>
<outcomeProcessing>
  <setOutcomeValue identifier="SCORE"><sum><testVariables variableIdentifier="SCORE"/></sum></setOutcomeValue>
</outcomeProcessing>
</assessmentTest>
