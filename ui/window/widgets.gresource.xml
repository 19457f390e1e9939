<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/statewalk/Statewalk">
    <file>cases/case-row.ui</file>
    <file>cases/cases-page.ui</file>
    <file>cases/coverage-box.ui</file>
    <file>chart/chart-pane.ui</file>
    <file>chart/legend-button.ui</file>
    <file>chart/problem-card.ui</file>
    <file>compare/change-list.ui</file>
    <file>compare/change-row.ui</file>
    <file>compare/compare-side.ui</file>
    <file>compare/compare-window.ui</file>
    <file>compare/revision-dialog.ui</file>
    <file>files/template-dialog.ui</file>
    <file>findings/finding-row.ui</file>
    <file>findings/findings-page.ui</file>
    <file>header/header-bar.ui</file>
    <file>header/picker.ui</file>
    <file>help/manual-window.ui</file>
    <file alias="icons/scalable/actions/statewalk-tape-symbolic.svg">header/tape-symbolic.svg</file>
    <file>run/input-bar.ui</file>
    <file>run/input-pane.ui</file>
    <file>source/find-bar.ui</file>
    <file>source/source-pane.ui</file>
    <file>state/caret-line.ui</file>
    <file>state/inspector.ui</file>
    <file>state/question-box.ui</file>
    <file>state/state-page.ui</file>
    <file>state/verdict-card.ui</file>
    <file>style.css</file>
    <file>tree/tree-page.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
  </gresource>
</gresources>
