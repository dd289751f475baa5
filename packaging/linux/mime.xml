<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gamemanager-campaign">
    <comment>Game Manager campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="gamemanager"/>
    <glob pattern="*.campaign"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="GMGR"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-gamemanager-sheet">
    <comment>Game Manager character sheet</comment>
    <icon name="gamemanager"/>
    <glob pattern="*.gmsheet"/>
  </mime-type>
</mime-info>
