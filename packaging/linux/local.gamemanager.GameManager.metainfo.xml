<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.gamemanager.GameManager</id>
  <!-- AppStream requires this. It covers this file only, not the program. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>Game Manager</name>
  <summary>Run a tabletop game</summary>
  <description>
    <p>
      Game Manager keeps agents, gear and monsters in one campaign file. It resolves fights under
      Violence, the 1001 Nights variant of Coriolis, or Infinitas, shows the odds, rehearses an
      encounter, and prints stat cards. It never uses the network.
    </p>
  </description>
  <launchable type="desktop-id">gamemanager.desktop</launchable>
  <provides>
    <binary>gamemanager</binary>
    <mediatype>application/x-gamemanager-campaign</mediatype>
    <mediatype>application/x-gamemanager-sheet</mediatype>
  </provides>
  <releases>
    <release version="$version" date="$day"/>
  </releases>
</component>
