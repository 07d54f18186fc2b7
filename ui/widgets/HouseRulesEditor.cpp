#include "ui/widgets/HouseRulesEditor.h"

#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QSignalBlocker>
#include <QSpinBox>

namespace warledger {

HouseRulesEditor::HouseRulesEditor(System system, QWidget* parent)
    : QWidget(parent), m_system(system), m_error(new ErrorLine) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(theme::em(1.2));
    grid->setVerticalSpacing(theme::em(0.7));
    grid->setColumnStretch(0, 1);
    int line = 0;
    for (const RuleField& rule : houseRuleList(system, m_rules)) {
        const Row row{named(makeControl(rule), rule.key, rule.title),
                      new PlainLabel({}, TextRole::Small, Tone::Accent)};
        row.control->setAccessibleDescription(rule.explanation);
        PlainLabel* explanation = makeHint(rule.explanation);
        theme::setTextRole(explanation, TextRole::Small);
        auto* texts = new QVBoxLayout;
        texts->setSpacing(theme::em(0.1));
        texts->addWidget(new PlainLabel(rule.title));
        texts->addWidget(explanation);
        texts->addWidget(row.changed);
        grid->addLayout(texts, line, 0);
        grid->addWidget(row.control, line++, 1, Qt::AlignTop);
        m_rows.push_back(row);
    }
    grid->addWidget(m_error, line, 0, 1, 2);
    grid->setRowStretch(line + 1, 1);
    showRules();
}

QWidget* HouseRulesEditor::makeControl(const RuleField& rule) {
    if (rule.value.isBool()) {
        auto* box = new QCheckBox(tr("In force"));
        connect(box, &QCheckBox::toggled, this, [this, box, rule](bool on) { change(rule.key, on, box); });
        return box;
    }
    if (!rule.options.empty()) {
        auto* choice = new QComboBox;
        for (const RuleField::Option& option : rule.options)
            choice->addItem(option.text);
        connect(choice, &QComboBox::currentIndexChanged, this,
                [this, choice, rule](int index) { change(rule.key, rule.options.at(index).value, choice); });
        return choice;
    }
    // One below the least value stands for "none".
    QSpinBox* number = makeSpinBox(rule.least - (rule.mayBeNone ? 1 : 0), rule.most, rule.key, rule.title);
    if (rule.mayBeNone)
        number->setSpecialValueText(tr("None"));
    connect(number, &QSpinBox::valueChanged, this, [this, number, rule](int value) {
        change(rule.key, value < rule.least ? QJsonValue() : QJsonValue(value), number);
    });
    return number;
}

void HouseRulesEditor::setRules(const HouseRules& rules) {
    m_rules = rules;
    showRules();
}

void HouseRulesEditor::setBaseline(const HouseRules& baseline) {
    m_baseline = baseline;
    showRules();
}

void HouseRulesEditor::change(const QString& key, const QJsonValue& value, QWidget* control) {
    HouseRules rules = m_rules;
    if (!m_error->check(setHouseRule(rules, m_system, key, value), control))
        return;
    setRules(rules);
    emit edited(rules);
}

void HouseRulesEditor::showRules() {
    const std::vector<RuleField> now = houseRuleList(m_system, m_rules);
    const std::vector<RuleField> usual = houseRuleList(m_system, m_baseline);
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        const RuleField& rule = now[i];
        const QSignalBlocker quiet(m_rows[i].control);
        if (auto* box = qobject_cast<QCheckBox*>(m_rows[i].control)) {
            box->setChecked(rule.value.toBool());
        } else if (auto* number = qobject_cast<QSpinBox*>(m_rows[i].control)) {
            number->setValue(rule.value.toInt(number->minimum()));
        } else if (auto* choice = qobject_cast<QComboBox*>(m_rows[i].control)) {
            for (std::size_t option = 0; option < rule.options.size(); ++option)
                if (rule.options[option].value == rule.value)
                    choice->setCurrentIndex(static_cast<int>(option));
        }
        m_rows[i].changed->setText(fill(tr("Changed from: %1"), usual[i].valueText));
        m_rows[i].changed->setVisible(rule.value != usual[i].value);
    }
}

} // namespace warledger
