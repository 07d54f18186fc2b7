#include "ui/arms/EmblemButton.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/campaign/Pictures.h"
#include "ui/arms/ArmsDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/EmblemIcon.h"
#include "ui/widgets/Labels.h"

#include <QFileDialog>
#include <QMenu>

namespace warledger {

Result<std::optional<QByteArray>> choosePicture(QWidget* parent) {
    const QString path = QFileDialog::getOpenFileName(parent, Text::tr("Choose a picture"), {},
                                                      Text::tr("Pictures (*.png *.jpg *.jpeg)"));
    if (path.isEmpty())
        return std::nullopt;
    return readFile(path, limits::mapBytes).and_then(pictureFrom);
}

ArmsButton::ArmsButton(Workspace& workspace) {
    named(this, "arms", tr("Arms"));
    setFlat(true);
    setToolTip(toolTipText(tr("The army's arms, for the map, the player screen and print")));
    connect(this, &QPushButton::clicked, this,
            [this, &workspace] { ArmsDialog(workspace.document(), m_army, workspace.window()).exec(); });
}

void ArmsButton::showArmy(const Army& army) {
    m_army = army.id;
    const Emblem emblem = emblemOf(army);
    setIcon(emblem.isEmpty() ? theme::icon("armies", Tone::Muted) : emblemIcon(emblem));
    setIconSize(QSize(1, 1) * theme::em(emblem.isEmpty() ? 1.5 : 2.2));
}

PortraitButton::PortraitButton(Workspace& workspace) : m_workspace(workspace) {
    named(this, "portrait", tr("Portrait"));
    setFlat(true);
    connect(this, &QPushButton::clicked, this, [this] {
        if (!m_hasPortrait)
            return choose();
        auto* menu = named(new QMenu(this), "portraitMenu", tr("Portrait"));
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(tr("&Choose another picture…"), this, &PortraitButton::choose);
        menu->addAction(tr("&Remove the portrait"), this, [this] { store({}); })->setObjectName("removePortrait");
        menu->popup(mapToGlobal(rect().bottomLeft()));
    });
}

void PortraitButton::showHero(const Hero* hero) {
    setVisible(hero != nullptr);
    m_hero = hero ? hero->id : HeroId();
    m_hasPortrait = hero && hero->portrait;
    setText(m_hasPortrait ? QString() : tr("Portrait…"));
    setIcon(hero ? emblemIcon(emblemOf(*hero)) : QIcon());
    setIconSize(QSize(1, 1) * theme::em(m_hasPortrait ? 2.6 : 1));
}

void PortraitButton::choose() {
    if (const auto picture = choosePicture(this); m_workspace.check(picture) && *picture)
        store(*picture);
}

void PortraitButton::store(const std::optional<QByteArray>& picture) {
    m_workspace.check(
        m_workspace.document().change(fill(tr("Change the portrait of %1"), m_workspace.campaign().nameOf(m_hero)),
                                      [&](Campaign& campaign) { return setPortrait(campaign, m_hero, picture); }));
}

} // namespace warledger
