#include "ui/settings/SettingsDialog.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Document.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/HouseRulesEditor.h"
#include "ui/widgets/Panels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QScrollArea>
#include <QSpinBox>
#include <QTabWidget>

namespace warledger {
namespace {

QComboBox* addChoice(QFormLayout* form, const QString& caption, const QString& name, const QStringList& options) {
    QComboBox* choice = named(new QComboBox, name, caption);
    choice->addItems(options);
    form->addRow(caption, choice);
    return choice;
}

QCheckBox* addSwitch(QFormLayout* form, const QString& text, const QString& name) {
    QCheckBox* box = named(new QCheckBox(text), name, text);
    form->addRow(box);
    return box;
}

QWidget* tabOf(const QList<QWidget*>& parts) {
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(0, theme::em(0.8), 0, 0);
    for (QWidget* part : parts)
        column->addWidget(part);
    column->addStretch();
    return makeScrolling(sheet);
}

} // namespace

SettingsDialog::SettingsDialog(Document* document, QWidget* parent)
    : QDialog(parent), m_document(document), m_error(new ErrorLine) {
    setObjectName("settingsDialog");
    QTabWidget* tabs = makeTabs("settingsTabs", tr("Kinds of settings"));
    QWidget* preferences = makePreferencesCard();
    tabs->addTab(
        tabOf({preferences, document ? makeCampaignCard()
                                     : makeHint(tr("House rules belong to a campaign. Open one to set them."))}),
        tr("General"));
    if (document != nullptr) {
        for (const System system : systems())
            tabs->addTab(makeRulesTab(system), system->names.houseRules);
        emit stored(document->campaign().settings());
    }
    QVBoxLayout* column = makeDialogLayout(this, tr("Settings"));
    column->addWidget(tabs, 1);
    column->addWidget(m_error);
    addDialogButtons(this, tr("Done"), false)->setDefault(false);
    resizeDialog(this, 46, document != nullptr ? 45 : 31);
}

QWidget* SettingsDialog::makePreferencesCard() {
    Preferences* preferences = &Preferences::instance();
    auto* form = new QFormLayout;

    QComboBox* appearance = addChoice(form, tr("Theme"), "theme", {tr("Light"), tr("Dark")});
    appearance->setCurrentIndex(static_cast<int>(preferences->appearance()));
    connect(appearance, &QComboBox::currentIndexChanged, preferences,
            [preferences](int index) { preferences->setAppearance(static_cast<Appearance>(index)); });

    QSpinBox* size = makeSpinBox(Preferences::smallestText, Preferences::largestText, "textSize", tr("Text size"));
    size->setSuffix("%");
    size->setSingleStep(5);
    size->setValue(preferences->textPercent());
    form->addRow(tr("Text size"), size);
    connect(size, &QSpinBox::valueChanged, preferences, &Preferences::setTextPercent);

    QComboBox* paper = addChoice(form, tr("Paper"), "paper", {tr("A4"), tr("Letter")});
    paper->setCurrentIndex(preferences->paper() == QPageSize::Letter ? 1 : 0);
    connect(paper, &QComboBox::currentIndexChanged, preferences,
            [preferences](int index) { preferences->setPaper(index == 1 ? QPageSize::Letter : QPageSize::A4); });

    QCheckBox* odds = addSwitch(form, tr("Show me the odds and advice"), "showOdds");
    odds->setChecked(preferences->showOdds());
    connect(odds, &QCheckBox::toggled, preferences, &Preferences::setShowOdds);

    QCheckBox* rule = addSwitch(form, tr("Show the rule for each step of a battle"), "showRuleHelp");
    rule->setChecked(preferences->showRuleHelp());
    connect(rule, &QCheckBox::toggled, preferences, &Preferences::setShowRuleHelp);

    auto* card = new Card(tr("On this computer"));
    card->body()->addLayout(form);
    return card;
}

QWidget* SettingsDialog::makeCampaignCard() {
    auto* form = new QFormLayout;
    QComboBox* armour = addChoice(form, tr("Armour class"), "armourClass",
                                  {tr("Ascending, with attack bonus"), tr("Descending, with THAC0")});
    QCheckBox* statistics = addSwitch(form, tr("Players see the enemy’s statistics"), "playersSeeStatistics");
    QCheckBox* odds = addSwitch(form, tr("Players see the odds"), "playersSeeOdds");

    connect(armour, &QComboBox::activated, this, [this](int index) {
        change(tr("Change how AC is shown"), [index](Settings& settings) { settings.descendingAc = index == 1; });
    });
    for (const auto& [box, setting] :
         {std::pair(statistics, &Settings::playersSeeStatistics), std::pair(odds, &Settings::playersSeeOdds)})
        connect(box, &QCheckBox::clicked, this, [this, member = setting](bool on) {
            change(tr("Change what players see"), [&](Settings& settings) { settings.*member = on; });
        });
    connect(this, &SettingsDialog::stored, this, [armour, statistics, odds](const Settings& settings) {
        armour->setCurrentIndex(settings.descendingAc ? 1 : 0);
        statistics->setChecked(settings.playersSeeStatistics);
        odds->setChecked(settings.playersSeeOdds);
    });

    auto* card = new Card(tr("In this campaign"));
    card->body()->addLayout(form);
    card->body()->addWidget(makeHint(tr("To hide an army, a troop line or a hero from the players, mark it on its own "
                                        "page.")));
    return card;
}

QWidget* SettingsDialog::makeRulesTab(System system) {
    auto* editor = new HouseRulesEditor(system);
    connect(editor, &HouseRulesEditor::edited, this, [this](const HouseRules& rules) {
        change(tr("Change a house rule"), [&](Settings& settings) { settings.houseRules = rules; });
    });
    connect(this, &SettingsDialog::stored, editor,
            [editor](const Settings& settings) { editor->setRules(settings.houseRules); });
    auto* card = new Card;
    card->body()->addWidget(editor);
    return tabOf({makeHint(tr("Our rulings where the published rules are silent. A new battle starts with these, and "
                              "can override them in its set-up.")),
                  card});
}

void SettingsDialog::change(const QString& step, const std::function<void(Settings&)>& edit) {
    Settings settings = m_document->campaign().settings();
    edit(settings);
    m_error->check(m_document->put(step, settings));
    emit stored(m_document->campaign().settings());
}

} // namespace warledger
