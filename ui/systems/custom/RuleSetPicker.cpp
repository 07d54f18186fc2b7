// Set-up's row for choosing, copying, editing, loading and saving a rule set.

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/systems/custom/Library.h"
#include "ui/setup/FormParts.h"
#include "ui/setup/SideRules.h"
#include "ui/systems/custom/RuleSetEditor.h"
#include "ui/systems/custom/SystemUi.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QMenu>

namespace warledger::custom {
namespace {

class RuleSetPicker : public SetupOptions {
public:
    explicit RuleSetPicker(Plan& plan)
        : m_plan(plan), m_choice(makeChoice("ruleSet", Text::tr("Rule set"))),
          m_about(new ElidingLabel({}, TextRole::Body, Tone::Muted)), m_edit(makeButton({}, "editRuleSet", "edit")) {
        QPushButton* more = makeIconButton("more", Text::tr("More about rule sets"), "moreRuleSets");
        auto* menu = new QMenu(more);
        more->setMenu(menu);
        menu->addAction(Text::tr("&Copy and edit…"), this, [this] { edit({}, copyOf(m_plan.campaign(), *rules())); });
        menu->addAction(Text::tr("&Load from a file…"), this, [this] { load(); });
        menu->addAction(Text::tr("&Save to a file…"), this, [this] { save(); });
        m_remove = menu->addAction(Text::tr("&Remove from the campaign"), this, [this] { remove(); });
        m_choice->setMinimumWidth(theme::em(14));
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->addWidget(makeCaption(Text::tr("Rule set"), m_choice));
        row->addWidget(m_choice);
        row->addWidget(m_edit);
        row->addWidget(more);
        row->addWidget(m_about, 1);
        connect(this, &SetupOptions::refreshing, this, [this] { showChoices(); });
        connect(m_choice, &QComboBox::activated, this, [this] {
            const QString text = m_choice->currentData().toString();
            settle(m_plan.set(Text::tr("Change the rule set"),
                              [&](BattleSetup& setup) { setup.houseRules.edit<CustomRules>().ruleSet = text; }),
                   m_choice);
        });
        connect(m_edit, &QPushButton::clicked, this, [this] {
            const QString text = rules()->text;
            isPreset(text) ? edit({}, copyOf(m_plan.campaign(), *rules())) : edit(text, text);
        });
    }

private:
    std::shared_ptr<const RuleSet> rules() const { return ruleSetOf(m_plan.setup().houseRules); }

    void showChoices() {
        const std::shared_ptr<const RuleSet> chosen = rules();
        m_choice->clear();
        // The presets come first. A campaign keeps a preset as it was when it used it, though a release may change it.
        for (const std::shared_ptr<const RuleSet>& one : ruleSetsOf(m_plan.campaign()))
            m_choice->addItem(m_choice->findText(one->name) < 0 ? one->name
                                                                : fill(Text::tr("%1 (this campaign’s)"), one->name),
                              one->text);
        if (m_choice->findData(chosen->text) < 0)
            m_choice->addItem(chosen->name, chosen->text);
        m_choice->setCurrentIndex(m_choice->findData(chosen->text));
        m_about->setText(chosen->about);
        m_edit->setText(isPreset(chosen->text) ? Text::tr("Copy and edit…") : Text::tr("Edit…"));
        m_edit->setAccessibleName(m_edit->text());
        m_remove->setEnabled(!isPreset(chosen->text));
    }

    /// `before` is the text that it replaces, or empty for a new rule set.
    Status keep(const QString& before, const QString& text) {
        return m_plan.storeAnd(Text::tr("Save the rule set"), [&](Campaign& campaign) -> Status {
            WL_TRY(replaceRuleSet(campaign, before, text));
            BattleSetup setup = *campaign.find(m_plan.id())->draft;
            setup.houseRules.edit<CustomRules>().ruleSet = text;
            return updatePlan(campaign, m_plan.id(), setup);
        });
    }

    void edit(const QString& before, const QString& text) {
        auto* editor = new RuleSetEditor(
            text, m_plan.setup(), [this, before](const QString& edited) { return keep(before, edited); }, this);
        editor->setAttribute(Qt::WA_DeleteOnClose);
        editor->open();
    }

    /// A file takes the place of the campaign's rule set of the same name. One with mistakes opens in the editor.
    void load() {
        const QString path = QFileDialog::getOpenFileName(this, Text::tr("Load a rule set"), {},
                                                          Text::tr("Rule sets (*.yaml *.yml);;All files (*)"));
        if (path.isEmpty())
            return;
        const Result<QString> text = ruleset::readRuleSetFile(path);
        if (!text)
            return settle(about(QFileInfo(path).fileName(), fail(text.error().message)), nullptr);
        const std::shared_ptr<const RuleSet> loaded = ruleset::load(*text).rules;
        QString before;
        for (const std::shared_ptr<const RuleSet>& one : ruleSetsOf(m_plan.campaign()))
            before = loaded && one->name == loaded->name ? one->text : before;
        if (!loaded || (isPreset(before) && before != *text))
            return edit({},
                        loaded ? ruleset::renamed(
                                     *loaded,
                                     ruleset::load(copyOf(m_plan.campaign(), *ruleset::load(before).rules)).rules->name)
                               : *text);
        settle(keep(before, *text), nullptr);
    }

    void save() {
        const QString path =
            chooseFileToSave(this, Text::tr("Save the rule set"), rules()->name, Text::tr("Rule set"), "yaml");
        if (!path.isEmpty())
            settle(about(QFileInfo(path).fileName(), writeFile(path, rules()->text.toUtf8())), nullptr);
    }

    void remove() {
        settle(m_plan.storeAnd(Text::tr("Remove the rule set"),
                               [text = rules()->text](Campaign& campaign) {
                                   removeRuleSet(campaign, text);
                                   return Status();
                               }),
               nullptr);
    }

    Plan& m_plan;
    QComboBox* m_choice;
    ElidingLabel* m_about;
    QPushButton* m_edit;
    QAction* m_remove;
};

} // namespace

SetupOptions* makeRuleSetPicker(Plan& plan) {
    return new RuleSetPicker(plan);
}

} // namespace warledger::custom
