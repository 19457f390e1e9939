<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/statewalk/Statewalk">
    <file>chart-pane.ui</file>
    <file>input-bar.ui</file>
    <file>inspector.ui</file>
    <file>menus.ui</file>
    <file>picker.ui</file>
    <file>problem-card.ui</file>
    <file>question-box.ui</file>
    <file>source-pane.ui</file>
    <file>state-page.ui</file>
    <file>verdict-card.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
    <file>desktop/find-bar.ui</file>
    <file>panels/case-row.ui</file>
    <file>panels/cases-page.ui</file>
    <file>panels/compare-side.ui</file>
    <file>panels/compare-window.ui</file>
    <file>panels/coverage-box.ui</file>
    <file>panels/finding-row.ui</file>
    <file>panels/findings-page.ui</file>
    <file>panels/panels.css</file>
  </gresource>
</gresources>
