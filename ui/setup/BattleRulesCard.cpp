#include "ui/setup/BattleRulesCard.h"

#include "core/base/Text.h"
#include "ui/odds/RulesPreview.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/HouseRulesEditor.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace warledger {

BattleRulesCard::BattleRulesCard(Plan& plan)
    : Card(tr("House rules")), m_plan(plan), m_reset(makeButton(tr("Use the campaign's"), "resetHouseRules")),
      m_open(makeButton(tr("Change for this battle"), "showHouseRules", "settings")), m_error(new ErrorLine) {
    m_open->setCheckable(true);
    addHeaderWidget(m_reset);
    addHeaderWidget(m_open);
    body()->addWidget(m_error);
    connect(m_reset, &QPushButton::clicked, this,
            [this] { std::ignore = store(m_plan.campaign().settings().houseRules); });
    connect(m_open, &QPushButton::toggled, this, [this](bool shown) {
        refresh();
        if (shown)
            emit opened();
    });
}

Status BattleRulesCard::store(const HouseRules& rules) {
    Status status =
        m_plan.set(tr("Change the battle's house rules"), [&](BattleSetup& setup) { setup.houseRules = rules; });
    m_error->check(status);
    return status;
}

void BattleRulesCard::refresh() {
    const BattleSetup& setup = m_plan.setup();
    const HouseRules& usual = m_plan.campaign().settings().houseRules;
    const std::vector<RuleField> ours = houseRuleList(setup.system, setup.houseRules);
    const std::vector<RuleField> theirs = houseRuleList(setup.system, usual);
    QStringList changed;
    for (std::size_t rule = 0; rule < ours.size(); ++rule) {
        if (ours[rule].value != theirs[rule].value)
            changed << (ours[rule].isTable() ? ours[rule].title
                                             : fill("%1: %2", ours[rule].title, ours[rule].valueText));
    }
    setHeading(changed.isEmpty() ? tr("House rules: the campaign's")
                                 : fill(tr("House rules · %1"), changed.join(" · ")));
    m_reset->setVisible(!changed.isEmpty());
    setVisible(!ours.empty());

    if (m_contents && (m_system != setup.system || !m_open->isChecked())) {
        m_contents->hide();
        std::exchange(m_contents, nullptr)->deleteLater();
    }
    if (!m_open->isChecked())
        return;
    if (!m_contents) {
        m_system = setup.system;
        m_editor = new HouseRulesEditor(m_system, std::bind_front(&BattleRulesCard::store, this));
        m_preview = new RulesPreview(m_system);
        connect(m_editor, &HouseRulesEditor::tried, m_preview, &RulesPreview::setNewRules);
        m_contents = new QWidget;
        auto* row = new QHBoxLayout(m_contents);
        row->setContentsMargins({});
        row->setSpacing(theme::em(1.2));
        row->addWidget(m_editor, 7);
        row->addWidget(m_preview, 3);
        body()->addWidget(m_contents);
    }
    m_preview->setOldRules(usual, tr("Campaign's"));
    m_editor->setRules(setup.houseRules, usual);
    m_preview->setBattle(setup);
}

} // namespace warledger
