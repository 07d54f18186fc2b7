#include "ui/systems/custom/RuleSetEditor.h"

#include "core/base/Text.h"
#include "core/ruleset/Caps.h"
#include "ui/setup/FormParts.h"
#include "ui/systems/custom/NamedRows.h"
#include "ui/systems/custom/RuleSetText.h"
#include "ui/systems/custom/TrialBattle.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/Panels.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QKeyEvent>
#include <QListWidget>
#include <QScrollArea>
#include <QTabWidget>

namespace warledger {

using custom::NamedRows;
using custom::RuleSetText;
using custom::TrialBattle;
using ruleset::Setting;

RuleSetEditor::RuleSetEditor(const QString& text, const BattleSetup& trial, Save save, QWidget* parent)
    : QDialog(parent), m_first(text), m_save(std::move(save)), m_name(named(new TextField, "ruleSetName", tr("Name"))),
      m_tabs(makeTabs("ruleSetTabs", tr("Ways to edit"))),
      m_text(named(new RuleSetText, "ruleSetText", tr("The rule set’s text"))),
      m_mistakes(named(new QListWidget, "ruleSetMistakes", tr("Mistakes"))), m_trial(new TrialBattle(trial)),
      m_error(new ErrorLine) {
    setObjectName("ruleSetEditor");
    auto* sheet = new QWidget;
    m_forms = new QVBoxLayout(sheet);
    m_tabs->addTab(makeScrolling(sheet), tr("Numbers and tables"));
    m_tabs->addTab(m_text, tr("Text"));
    m_text->setPlainText(text);
    m_name->setMaxLength(ruleset::caps::nameLength);
    m_mistakes->setWordWrap(true);
    m_mistakes->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_mistakes->setFixedHeight(theme::em(5));
    auto* naming = new QHBoxLayout;
    naming->addWidget(makeCaption(tr("Name"), m_name));
    naming->addWidget(m_name, 1);
    naming->addWidget(new PlainLabel(tr("Press F1 to learn how a rule set is written."), TextRole::Body, Tone::Muted));
    auto* left = new QVBoxLayout;
    left->addLayout(naming);
    left->addWidget(m_tabs, 1);
    left->addWidget(m_mistakes);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(theme::em(1));
    columns->addLayout(left, 2);
    columns->addWidget(m_trial, 1);
    QVBoxLayout* column = makeDialogLayout(this, tr("Edit the rule set"));
    column->addLayout(columns, 1);
    column->addWidget(m_error);
    addDialogButtons(this, tr("Save"));
    resizeDialog(this, 82, 46);

    m_pause.setSingleShot(true);
    m_pause.setInterval(250);
    connect(&m_pause, &QTimer::timeout, this, &RuleSetEditor::check);
    connect(m_text, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        if (m_pause.isActive())
            check();
    });
    connect(m_mistakes, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        m_tabs->setCurrentWidget(m_text);
        m_text->goToLine(item->data(Qt::UserRole).toInt());
    });
    connect(m_name, &TextField::committed, this, [this](const QString& name) {
        if (const auto rules = ruleset::load(m_text->toPlainText()).rules; rules && !name.trimmed().isEmpty())
            m_text->change(ruleset::renamed(*rules, name.simplified()));
        check();
    });
    check();
    if (!m_rules)
        m_tabs->setCurrentWidget(m_text);
}

void RuleSetEditor::check() {
    m_pause.stop();
    const ruleset::Loaded loaded = ruleset::load(m_text->toPlainText());
    const bool isNew = loaded.rules && (!m_rules || m_rules->text != loaded.rules->text);
    m_rules = loaded.rules;
    m_error->dismiss();
    m_text->showMistakes(loaded.mistakes);
    m_mistakes->clear();
    for (const ruleset::Mistake& mistake : loaded.mistakes)
        (new QListWidgetItem(theme::icon("warning", Tone::Danger), mistake.text(), m_mistakes))
            ->setData(Qt::UserRole, mistake.line);
    m_mistakes->setVisible(!m_rules);
    m_name->setEnabled(m_rules != nullptr);
    m_forms->parentWidget()->setEnabled(m_rules != nullptr);
    m_trial->setEnabled(m_rules != nullptr);
    if (!m_rules)
        return;
    m_name->showValue(m_rules->name);
    showForms();
    if (isNew)
        m_trial->tryRules(m_rules->text);
}

void RuleSetEditor::showForms() {
    QStringList layout;
    QStringList sections;
    for (const Setting& setting : m_rules->settings) {
        layout << fill("%1 %2 %3", setting.section, setting.title, setting.table);
        if (setting.table < 0 && !sections.contains(setting.section))
            sections << setting.section;
    }
    for (const ruleset::Table& table : m_rules->tables)
        layout << table.title << table.about;
    if (std::exchange(m_layout, layout) != layout) {
        clearLayout(m_forms);
        m_showers.clear();
        const qsizetype first = std::min<qsizetype>(1, sections.size());
        for (const QString& section : sections.first(first))
            addNumbers(section);
        for (std::size_t table = 0; table < m_rules->tables.size(); ++table)
            addTable(table);
        for (const QString& section : sections.sliced(first))
            addNumbers(section);
        m_forms->addWidget(makeHint(tr("To change anything else, or to add a row to a table, use the Text tab.")));
        m_forms->addStretch();
    }
    for (const std::function<void()>& show : m_showers)
        show();
}

const Setting* RuleSetEditor::findSetting(const std::function<bool(const Setting&)>& fits) const {
    const auto found = std::ranges::find_if(m_rules->settings, fits);
    return found == m_rules->settings.end() ? nullptr : &*found;
}

void RuleSetEditor::addNumbers(const QString& section) {
    auto* card = new Card(section);
    auto* form = new QFormLayout;
    card->body()->addLayout(form);
    for (std::size_t at = 0; at < m_rules->settings.size(); ++at) {
        const Setting& setting = m_rules->settings[at];
        if (setting.table >= 0 || setting.section != section)
            continue;
        auto* field = named(new TextField, "setting." + setting.title, setting.title);
        field->setFixedWidth(theme::em(7));
        form->addRow(new PlainLabel(setting.title), field);
        m_showers.emplace_back([this, field, at] { field->showValue(m_rules->settings[at].text); });
        connect(field, &TextField::committed, this, [this, field, at](const QString& value) {
            if (m_rules)
                m_error->check(set(m_rules->settings[at], value), field);
        });
    }
    m_forms->addWidget(card);
}

void RuleSetEditor::addTable(std::size_t position) {
    const auto settingAt = [this, position](int row, int column) {
        return findSetting([&](const Setting& one) {
            return std::cmp_equal(one.table, position) && one.row == row && one.column == column;
        });
    };
    auto* sheet = new NamedRows([this, settingAt](int row, int column, const QVariant& value) -> Status {
        const Setting* setting = m_rules ? settingAt(row, column) : nullptr;
        return setting ? set(*setting, value.toString()) : fail(tr("Change this one under Text."));
    });
    const ruleset::Table& first = m_rules->tables[position];
    named(sheet, "table." + first.key, first.title)->setErrorLine(m_error);
    auto* card = new Card(first.title);
    if (!first.about.isEmpty())
        card->body()->addWidget(makeHint(first.about));
    card->body()->addWidget(sheet);
    m_forms->addWidget(card);
    m_showers.emplace_back([this, sheet, position] {
        const ruleset::Table& table = m_rules->tables[position];
        std::vector<SheetColumn> columns{{.title = table.by, .editable = true}};
        for (const QString& heading :
             table.columns.headings.isEmpty() ? QStringList{table.title} : table.columns.headings)
            columns.push_back({.title = heading, .editable = true});
        std::vector<std::vector<SheetCell>> rows;
        for (const QStringList& texts : table.texts) {
            rows.push_back({{.text = table.rows.headings[std::ssize(rows)], .tone = Tone::Muted}});
            for (const QString& text : texts)
                rows.back().push_back({.text = text});
        }
        sheet->showCells(columns, {}, std::move(rows));
    });
}

Status RuleSetEditor::set(const Setting& setting, const QString& value) {
    const Result<QString> text = ruleset::withSetting(*m_rules, setting, value);
    WL_TRY(text);
    m_text->change(*text);
    check();
    return {};
}

/// Enter ends a field, and not the editing.
void RuleSetEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
}

void RuleSetEditor::accept() {
    // A field that is being typed in is taken as it loses the keyboard.
    setFocus();
    check();
    if (!m_rules) {
        m_error->showError(tr("Correct the mistakes first. Click one to go to its line."));
        return;
    }
    if (m_error->check(m_save(m_rules->text)))
        QDialog::accept();
}

void RuleSetEditor::reject() {
    if (m_text->toPlainText() == m_first ||
        confirm(this, tr("Drop your changes?"), tr("The rule set stays as it was."), tr("Drop them")))
        QDialog::reject();
}

} // namespace warledger
