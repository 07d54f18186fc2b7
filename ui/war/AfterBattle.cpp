#include "ui/war/AfterBattle.h"

#include "core/base/Text.h"
#include "core/campaign/war/Battlefield.h"
#include "ui/war/Orders.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"

namespace warledger {

AfterBattle::AfterBattle(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_offers(new FlowLayout(this)) {
    setObjectName("afterBattle");
    m_offers->setSpacing(theme::em(0.5));
    m_offers->setContentsMargins({});
    hide();
}

void AfterBattle::showBattle(BattleId id) {
    m_battle = id;
    clearLayout(m_offers);
    const Campaign& campaign = m_workspace.campaign();
    const BattleConsequences consequences = consequencesOf(campaign, m_battle);
    const auto offer = [this](const QString& text, const QString& name, const std::function<void()>& run) {
        QPushButton* button = makeButton(menuText(text), name, "campaign");
        connect(button, &QPushButton::clicked, this, [run] { std::function<void()>{run}(); });
        m_offers->addWidget(button);
    };
    const auto change = [this](const QString& label, const Document::Edit& edit) {
        if (m_workspace.check(m_workspace.document().change(label, edit)))
            m_workspace.notify(label + '.', NoticeKind::Success);
    };
    if (const BattleRecord* battle = campaign.find(m_battle)) {
        const Name place = campaign.nameOf(battle->place);
        if (consequences.taker) {
            const QString text = fill(consequences.siege ? tr("%2 falls by storm to %1") : tr("%2 passes to %1"),
                                      campaign.nameOf(consequences.taker), place);
            offer(text, "takeAfterBattle",
                  [=, this] { change(text, [this](Campaign& war) { return takeAfter(war, m_battle); }); });
        } else if (consequences.siege) {
            const QString text =
                fill(consequences.siegeEnd == SiegeEnd::Relief ? tr("%1 is relieved") : tr("The siege of %1 is lifted"),
                     place);
            offer(text, "endSiegeAfterBattle",
                  [=, this] { change(text, [this](Campaign& war) { return takeAfter(war, m_battle); }); });
        }
        for (const auto& [army, refuge] : consequences.retreats)
            offer(fill(tr("Retreat: %1…"), campaign.nameOf(army)), "retreat",
                  [this, request = MarchRequest{army, refuge, battle->day, true, {}, m_battle}] {
                      askToMarch(m_workspace, request);
                  });
    }
    setVisible(m_offers->count() > 0);
}

} // namespace warledger
