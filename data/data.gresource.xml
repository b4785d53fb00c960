<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mapwright">
    <file>blueprints/common.json</file>
    <file>catalog/families.json</file>
    <file>catalog/meanings.json</file>
    <file>catalog/themes.json</file>
    <file>catalog/tiles.json</file>
    <file>explain.json</file>
    <file>names.json</file>
    <file>settings/cave.json</file>
    <file>settings/cellar.json</file>
    <file>settings/crypt.json</file>
    <file>settings/fortress.json</file>
    <file>settings/lair.json</file>
    <file>settings/mine.json</file>
    <file>settings/prison.json</file>
    <file>settings/sewer.json</file>
    <file>settings/temple.json</file>
    <file>settings/wizard-tower.json</file>
  </gresource>
</gresources>
