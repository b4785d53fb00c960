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
    <file>settings/crypt.json</file>
  </gresource>
</gresources>
