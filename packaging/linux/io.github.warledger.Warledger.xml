<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warledger">
    <comment>Warledger campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="io.github.warledger.Warledger"/>
    <glob pattern="*.warledger"/>
  </mime-type>
</mime-info>
