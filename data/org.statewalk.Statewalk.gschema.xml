<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.statewalk.Statewalk" path="/org/statewalk/Statewalk/">
    <key name="window-width" type="i">
      <range min="0" max="32767"/>
      <default>0</default>
      <summary>The window’s width, or 0 for the default</summary>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="32767"/>
      <default>0</default>
      <summary>The window’s height, or 0 for the default</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="source-width" type="i">
      <range min="0" max="32767"/>
      <default>0</default>
      <summary>The source pane’s width, or 0 for the default</summary>
    </key>
    <key name="show-source" type="b">
      <default>true</default>
      <summary>Whether the source pane shows</summary>
    </key>
    <key name="chart-above-source" type="b">
      <default>false</default>
      <summary>Whether the chart is above the source, and not beside it</summary>
    </key>
    <key name="side-width" type="i">
      <range min="0" max="32767"/>
      <default>0</default>
      <summary>The side pane’s width, or 0 for the default</summary>
    </key>
    <key name="show-side" type="b">
      <default>true</default>
      <summary>Whether the side pane shows</summary>
    </key>
    <key name="show-tape" type="b">
      <default>true</default>
      <summary>Whether the tape shows</summary>
    </key>
    <key name="side-page" type="s">
      <default>''</default>
      <summary>The page in the side pane</summary>
    </key>
    <key name="show-notes" type="b">
      <default>false</default>
      <summary>Whether the findings include notes</summary>
    </key>
    <key name="show-coverage" type="b">
      <default>false</default>
      <summary>Whether the chart and the source show coverage</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the files opened last, the newest first</summary>
    </key>
  </schema>
</schemalist>
