#include "ui/widgets/HouseRulesEditor.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/RuleGrid.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QSpinBox>

namespace warledger {

HouseRulesEditor::HouseRulesEditor(System system, Store store, QWidget* parent)
    : QWidget(parent), m_system(system), m_store(std::move(store)), m_pages(new QVBoxLayout),
      m_published(makeButton(tr("Back to the published rules"), "publishedRules", "undo")) {
    auto* buttons = new FlowLayout;
    for (const RuleField& rule : system->houseRules) {
        if (std::ranges::count(m_sections, rule.section, &Section::name) > 0)
            continue;
        QPushButton* button = makeButton({}, "section." + rule.key);
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this, [this, position = m_sections.size()] { showSection(position); });
        buttons->addWidget(button);
        m_sections.push_back({rule.section, button});
    }
    if (m_sections.size() == 1)
        m_sections.front().button->hide();
    m_published->setToolTip(tr("Every die, table and ruling of this system goes back to its default."));
    connect(m_published, &QPushButton::clicked, this, [this] {
        HouseRules rules = m_rules;
        resetHouseRules(rules, m_system);
        std::ignore = this->store(rules); // whoever stores them shows a failure
    });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.7));
    column->addLayout(buttons);
    column->addLayout(m_pages);
    column->addWidget(m_published, 0, Qt::AlignLeft);
    column->addStretch();
    showSection(0);
}

/// Enter takes a figure, and must not also close the dialog that the editor is in.
void HouseRulesEditor::keyPressEvent(QKeyEvent* event) {
    event->setAccepted((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
                       !event->modifiers().testFlag(Qt::ControlModifier));
}

void HouseRulesEditor::showSection(std::size_t position) {
    for (std::size_t each = 0; each < m_sections.size(); ++each) {
        Section& section = m_sections[each];
        if (each == position && !section.page)
            m_pages->addWidget(section.page = makePage(section.name));
        if (section.page)
            section.page->setVisible(each == position);
        section.button->setChecked(each == position);
    }
    showRules();
}

QWidget* HouseRulesEditor::makePage(const QString& section) {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(theme::em(1.2));
    grid->setVerticalSpacing(theme::em(0.6));
    grid->setColumnStretch(0, 1);
    const std::vector<RuleField> rules = houseRuleList(m_system, m_rules);
    int line = 0;
    for (std::size_t position = 0; position < rules.size(); ++position) {
        const RuleField& rule = rules[position];
        if (rule.section != section)
            continue;
        Row row{.rule = position, .changed = new PlainLabel({}, TextRole::Small, Tone::Accent)};
        auto* title = new PlainLabel(rule.title, rule.isTable() ? TextRole::Strong : TextRole::Body);
        title->setWordWrap(true);
        auto* texts = new QVBoxLayout;
        texts->setSpacing(theme::em(0.1));
        texts->addWidget(title);
        if (!rule.explanation.isEmpty()) {
            PlainLabel* explanation = makeHint(rule.explanation);
            theme::setTextRole(explanation, TextRole::Small);
            texts->addWidget(explanation);
        }
        texts->addWidget(row.changed);
        grid->addLayout(texts, line, 0, 1, rule.isTable() ? 2 : 1);
        if (rule.isTable()) {
            auto* table =
                new RuleGrid(rule, [this, key = rule.key](const QJsonValue& value) { return change(key, value); });
            connect(table, &RuleGrid::typed, this,
                    [this, key = rule.key](const QJsonValue& value) { tryOut(key, value); });
            row.show = std::bind_front(&RuleGrid::showTable, table);
            texts->addWidget(table);
        } else {
            auto* error = new ErrorLine(page);
            error->setObjectName(rule.key + ".error");
            texts->addWidget(error);
            QWidget* control = named(makeControl(rule, row, error), rule.key, rule.title);
            control->setAccessibleDescription(rule.explanation);
            grid->addWidget(control, line, 1, Qt::AlignTop);
        }
        m_rows.push_back(row);
        ++line;
    }
    return page;
}

QWidget* HouseRulesEditor::makeControl(const RuleField& rule, Row& row, ErrorLine* error) {
    const auto take = [this, error, key = rule.key](const Result<QJsonValue>& value, QWidget* control) {
        if (!error->check(value.and_then([&](const QJsonValue& good) { return change(key, good); }), control))
            showRules();
    };
    const auto follow = [this, rule](QLineEdit* line) {
        connect(line, &QLineEdit::textEdited, this,
                [this, rule](const QString& text) { tryOut(rule.key, readRule(rule, text)); });
    };
    if (rule.value.isBool()) {
        auto* box = new QCheckBox(tr("In force"));
        connect(box, &QCheckBox::clicked, this, [=](bool on) { take(QJsonValue(on), box); });
        row.show = [box](const QJsonValue& value, const QJsonValue& /*usual*/) { box->setChecked(value.toBool()); };
        return box;
    }
    if (!rule.options.empty()) {
        auto* choice = new QComboBox;
        for (const RuleField::Option& option : rule.options)
            choice->addItem(option.text);
        connect(choice, &QComboBox::currentIndexChanged, this,
                [=](int index) { take(rule.options.at(static_cast<std::size_t>(index)).value, choice); });
        row.show = [=](const QJsonValue& value, const QJsonValue& /*usual*/) {
            const QSignalBlocker quiet(choice);
            choice->setCurrentText(ruleText(rule, value));
        };
        return choice;
    }
    if (rule.type != RuleField::Type::Plain) {
        auto* field = new TextField;
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        field->setMinimumWidth(theme::em(5));
        follow(field);
        connect(field, &TextField::committed, this, [=](const QString& text) { take(readRule(rule, text), field); });
        row.show = [=](const QJsonValue& value, const QJsonValue& /*usual*/) {
            field->showValue(ruleText(rule, value));
        };
        return field;
    }
    // One below the least value stands for "none".
    QSpinBox* number = makeSpinBox(rule.least - (rule.mayBeNone ? 1 : 0), rule.most, rule.key, rule.title);
    if (rule.mayBeNone)
        number->setSpecialValueText(tr("None"));
    follow(number->findChild<QLineEdit*>());
    connect(number, &QSpinBox::valueChanged, this,
            [=](int value) { take(value < rule.least ? QJsonValue() : QJsonValue(value), number); });
    row.show = [number](const QJsonValue& value, const QJsonValue& /*usual*/) {
        const QSignalBlocker quiet(number);
        number->setValue(value.toInt(number->minimum()));
    };
    return number;
}

void HouseRulesEditor::setRules(const HouseRules& rules, const HouseRules& baseline) {
    m_rules = rules;
    m_baseline = baseline;
    showRules();
}

Status HouseRulesEditor::change(const QString& key, const QJsonValue& value) {
    HouseRules rules = m_rules;
    WL_TRY(setHouseRule(rules, m_system, key, value));
    return store(rules);
}

Status HouseRulesEditor::store(const HouseRules& rules) {
    WL_TRY(m_store(rules));
    m_rules = rules;
    showRules();
    return {};
}

void HouseRulesEditor::tryOut(const QString& key, const Result<QJsonValue>& value) {
    if (HouseRules rules = m_rules; value && setHouseRule(rules, m_system, key, *value))
        emit tried(rules);
}

void HouseRulesEditor::showRules() {
    const std::vector<RuleField> now = houseRuleList(m_system, m_rules);
    const std::vector<RuleField> usual = houseRuleList(m_system, m_baseline);
    for (const auto& [rule, show, changed] : m_rows) {
        show(now[rule].value, usual[rule].value);
        changed->setText(now[rule].isTable() ? tr("Changed") : fill(tr("Changed from: %1"), usual[rule].valueText));
        changed->setVisible(now[rule].value != usual[rule].value);
    }
    for (const Section& section : m_sections) {
        int changes = 0;
        for (std::size_t rule = 0; rule < now.size(); ++rule)
            changes += now[rule].section == section.name && now[rule].value != usual[rule].value ? 1 : 0;
        const QString name = section.name.isEmpty() ? tr("Rulings") : section.name;
        section.button->setText(changes > 0 ? fill("%1 (%2)", name, changes) : name);
        section.button->setAccessibleName(name);
    }
    m_published->setEnabled(!std::ranges::all_of(now, &RuleField::isDefault));
    emit tried(m_rules);
}

} // namespace warledger
