<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.github.warledger.Warledger</id>
  <name>Warledger</name>
  <summary>Fight and track mass battles in tabletop role-playing games</summary>
  <developer_name>The Warledger maintainers</developer_name>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Warledger is a war manager for game masters. It keeps armies, heroes and generals, fights mass battles at the
      table with the players' own dice, and carries the losses through a campaign.
    </p>
    <ul>
      <li>Three light rule systems and rule sets of your own, with every sum shown and anything open to the game master's overruling</li>
      <li>Live odds, a timeline, and a second screen for the players</li>
      <li>A war map with marches, food, coin and sieges, and what each side knows of them</li>
      <li>Printed battle reports, handouts and a chronicle of the war</li>
    </ul>
  </description>
  <launchable type="desktop-id">io.github.warledger.Warledger.desktop</launchable>
  <provides>
    <binary>warledger</binary>
    <binary>warledger-cli</binary>
    <mediatype>application/x-warledger</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
