#include "ui/fight/KeyRow.h"

#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Document.h"
#include "core/campaign/Reveal.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/fight/overrule/Overrulings.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Labels.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

namespace warledger {
namespace {

bool awaitsDice(const Battle& battle, bool optionalToo) {
    return std::ranges::any_of(battle.pendingRolls(), [&](const PendingRoll& pending) {
        return optionalToo ? isAmongAllRolls(battle, pending) : !pending.optional;
    });
}

} // namespace

KeyRow::KeyRow(QWidget& screen, BattleSession& session, BattlePanel& panel) : m_session(session), m_panel(panel) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, theme::em(0.2));
    auto* keys = new FlowLayout;
    keys->setSpacing(theme::em(0.3));
    row->addLayout(keys, 1);
    keys->addWidget(
        addKey(screen,
               {"rollNpcs", tr("Roll for NPCs"), Qt::Key_N, [this] { return m_session.play(Reach::NpcRolls); },
                [this] { return awaitsDice(m_session.battle(), false); }, tr("NPCs")},
               false));
    keys->addWidget(
        addKey(screen,
               {"rollRest", tr("Roll the rest"), Qt::Key_R, [this] { return m_session.play(Reach::AllRolls); },
                [this] { return awaitsDice(m_session.battle(), true); }, tr("The rest")},
               false));
    keys->addWidget(addKey(screen,
                           {"finishRound",
                            tr("Finish the round"),
                            Qt::Key_F,
                            [this] { return m_session.play(Reach::Round); },
                            {},
                            tr("Round")},
                           true));
    for (const BattlePanel::Command& command : m_panel.commands())
        keys->addWidget(addKey(screen, command, true));

    const auto callForHelp = [this] {
        askForReinforcements(m_session, m_panel);
        return Status();
    };
    if (session.battle().system()->hasRounds)
        keys->addWidget(m_reinforce =
                            addKey(screen, {"callForHelp", tr("Reinforce…"), Qt::Key_I, callForHelp, {}}, true));
    m_reveal = wireKey(screen, makeButton(withKey(tr("Reveal…"), Qt::Key_V), "reveal", "shown"), Qt::Key_V,
                       [this] { offerSecrets(); });
    m_reveal->setToolTip(tr("Shows the players an army, a troop line or a hero that is hidden on its roster."));
    keys->addWidget(m_reveal);
    m_advice = makeHint(tr("Change any figure before you apply it. The rosters stay as they are until then."));
    row->addWidget(m_advice, 100);
    m_next = wireKey(screen, makePrimaryButton(tr("Next"), "next"), Qt::CTRL | Qt::Key_Return, [this] { next(); });
    m_next->setToolTip({});
    row->addWidget(m_next, 0, Qt::AlignTop);
}

QPushButton* KeyRow::addKey(QWidget& screen, const BattlePanel::Command& command, bool ofPanel) {
    QPushButton* button =
        wireKey(screen, makeButton(command.text, command.name), command.key, [this, work = command.run] { run(work); });
    button->setText(withKey(command.text, command.key));
    button->setAccessibleName(command.text);
    button->setToolTip(toolTipText(button->text()));
    m_keys.push_back({button, command.isEnabled, ofPanel, button->text(),
                      withKey(command.brief.isEmpty() ? command.text : command.brief, command.key)});
    return button;
}

void KeyRow::refresh(BattleStage stage, QWidget& fallback) {
    if (std::exchange(m_stage, stage) != stage)
        m_next->setMinimumWidth(0);
    setVisible(stage != BattleStage::Record);
    for (const Key& key : m_keys) {
        const bool enabled = !key.isEnabled || key.isEnabled();
        const bool shown = m_stage == BattleStage::Fighting || (m_stage == BattleStage::Recovery && !key.ofPanel);
        if (key.button->hasFocus() && !(enabled && shown))
            fallback.setFocus();
        key.button->setEnabled(enabled);
        key.button->setVisible(shown);
    }
    m_reveal->setVisible(m_stage == BattleStage::Fighting &&
                         !rosterSecrets(m_session.document().campaign(), m_session.battle().forces()).empty());
    if (m_reinforce) {
        QStringList lines{tr("Brings in troops or heroes now.")};
        for (const Arrival& arrival : stillToCome(m_session.battle()))
            lines << describe(m_session.battle().setup(), arrival);
        m_reinforce->setToolTip(toolTipText(lines.join('\n')));
    }
    QString text = tr("Apply to the rosters");
    if (m_stage == BattleStage::Fighting)
        text = m_panel.nextText();
    else if (m_stage == BattleStage::Recovery)
        text = m_session.battle().check(action::Proceed{}) ? tr("To the aftermath") : QString();
    if (text.isEmpty() && m_next->hasFocus())
        fallback.setFocus();
    m_next->setEnabled(!text.isEmpty());
    m_next->setAccessibleName(text.isEmpty() ? tr("Next") : text);
    m_next->setText(menuText(
        fill(m_stage == BattleStage::Aftermath ? tr("%1 (Ctrl+Enter)") : tr("%1 (Enter)"), m_next->accessibleName())));
    // It never narrows, or the keys beside it would wrap differently from one step to the next, and move the dice.
    m_next->setMinimumWidth(std::max(m_next->minimumWidth(), m_next->sizeHint().width()));
    m_advice->setVisible(m_stage == BattleStage::Aftermath);
    fitKeys();
}

void KeyRow::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    fitKeys();
}

void KeyRow::fitKeys() {
    const auto widthOfKeys = [this] {
        int sum = m_reveal->isHidden() ? 0 : m_reveal->sizeHint().width() + theme::em(0.3);
        for (const Key& key : m_keys)
            sum += key.button->isHidden() ? 0 : key.button->sizeHint().width() + theme::em(0.3);
        return sum;
    };
    const int room = width() - std::max(m_next->minimumWidth(), m_next->sizeHint().width()) - layout()->spacing() - 2;
    const std::tuple now(room, m_stage, m_reveal->isHidden(), font().pointSizeF());
    if (std::exchange(m_fitted, now) == now)
        return;
    for (const TextRole role : {TextRole::Body, TextRole::Small}) {
        for (const Key& key : m_keys) {
            key.button->setText(key.text);
            theme::setTextRole(key.button, role);
            key.button->setFont(theme::font(role, *this));
        }
        theme::setTextRole(m_reveal, role);
        m_reveal->setFont(theme::font(role, *this));
        for (auto key = m_keys.begin(); key != m_keys.end() && widthOfKeys() > room; ++key)
            key->button->setText(key->brief);
        if (widthOfKeys() <= room)
            return;
    }
}

void KeyRow::offerSecrets() {
    auto* menu = named(new QMenu(this), "revealMenu", tr("Reveal"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const RosterSecret& secret : rosterSecrets(m_session.document().campaign(), m_session.battle().forces()))
        menu->addAction(menuText(secret.name), this, [this, secret] {
            m_session.tell(m_session.document().change(fill(tr("Reveal %1"), secret.name),
                                                       [&](Campaign& campaign) { return reveal(campaign, secret); }));
        });
    menu->popup(m_reveal->mapToGlobal(m_reveal->rect().bottomLeft()));
    menu->setActiveAction(menu->actions().value(0));
}

void KeyRow::run(const std::function<Status()>& command) {
    // A "1" that waits for a second digit is the player's roll, and must not be rolled over.
    if (auto* box = qobject_cast<NumberBox*>(window()->focusWidget()); box && !box->finishTyping())
        return;
    m_session.tell(command());
}

void KeyRow::next() {
    if (m_stage == BattleStage::Aftermath)
        emit applyWanted();
    else
        run([this] { return m_stage == BattleStage::Fighting ? m_panel.next() : m_session.act(action::Proceed{}); });
}

} // namespace warledger
