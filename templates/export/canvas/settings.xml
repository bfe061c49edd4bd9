<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ id }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ title }}</title>
  <description>{{ content.instructions() }}</description>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ pools|sum(attribute="points")|round(4) }}</points_possible>
  <shuffle_answers>false</shuffle_answers>
  <allowed_attempts>1</allowed_attempts>
  <one_question_at_a_time>false</one_question_at_a_time>
  <show_correct_answers>true</show_correct_answers>
  <available>false</available>
</quiz>
