#include "ui/settings/SettingsDialog.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/CampaignRules.h"
#include "core/campaign/Document.h"
#include "core/exchange/HouseRulesFile.h"
#include "ui/odds/RulesPreview.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/HouseRulesEditor.h"
#include "ui/widgets/Panels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QPushButton>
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
        for (const System system : systemsWithOwnRules())
            tabs->addTab(makeRulesTab(system), system->names.houseRules);
        emit stored(document->campaign().settings());
    }
    QVBoxLayout* column = makeDialogLayout(this, tr("Settings"));
    column->addWidget(tabs, 1);
    column->addWidget(m_error);
    addDialogButtons(this, tr("Done"), false)->setDefault(false);
    resizeDialog(this, document != nullptr ? 80 : 46, document != nullptr ? 45 : 31);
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
    auto* editor = new HouseRulesEditor(system, [this](const HouseRules& rules) {
        Status status = m_document->change(tr("Change a house rule"), [&](Campaign& campaign) {
            setHouseRules(campaign, rules);
            return Status();
        });
        m_error->check(status);
        emit stored(m_document->campaign().settings());
        return status;
    });
    connect(this, &SettingsDialog::stored, editor,
            [editor](const Settings& settings) { editor->setRules(settings.houseRules); });
    auto* preview = new RulesPreview(system);
    preview->setOldRules(m_document->campaign().settings().houseRules, tr("Before"));
    preview->offerBattles(*m_document);
    connect(editor, &HouseRulesEditor::tried, preview, &RulesPreview::setNewRules);
    QPushButton* save = makeButton(tr("Save to a file…"), "saveHouseRules", "export");
    QPushButton* load = makeButton(tr("Load from a file…"), "loadHouseRules", "import");
    save->setToolTip(tr("The house rules of every system, and your circumstances, for another campaign."));
    load->setToolTip(tr("Replaces this campaign's house rules, and adds the file's circumstances."));
    connect(save, &QPushButton::clicked, this, &SettingsDialog::saveRules);
    connect(load, &QPushButton::clicked, this, &SettingsDialog::loadRules);

    auto* card = new Card;
    card->body()->addWidget(editor);
    auto* beside = new Card;
    beside->body()->addWidget(preview);

    auto* tab = new QWidget;
    auto* row = new QHBoxLayout(tab);
    row->setContentsMargins({});
    row->addWidget(
        tabOf({makeHint(tr("New and planned battles have these rules, unless you change them in a set-up.")), card}),
        7);
    row->addWidget(tabOf({beside, save, load}), 3);
    return tab;
}

void SettingsDialog::saveRules() {
    const QString path =
        chooseFileToSave(this, tr("Save the house rules"), tr("House rules"), tr("House rules"), "json");
    if (!path.isEmpty())
        m_error->check(about(QFileInfo(path).fileName(), writeFile(path, writeHouseRules(m_document->campaign()))));
}

void SettingsDialog::loadRules() {
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Load house rules"), {}, tr("House rules (*.json);;All files (*)"));
    if (path.isEmpty())
        return;
    const Status loaded = readFile(path, mostHouseRulesBytes).and_then([this](const QByteArray& text) {
        return m_document->change(tr("Load house rules"),
                                  [&](Campaign& campaign) { return readHouseRules(campaign, text); });
    });
    m_error->check(about(QFileInfo(path).fileName(), loaded));
    emit stored(m_document->campaign().settings());
}

void SettingsDialog::change(const QString& step, const std::function<void(Settings&)>& edit) {
    Settings settings = m_document->campaign().settings();
    edit(settings);
    m_error->check(m_document->put(step, settings));
    emit stored(m_document->campaign().settings());
}

} // namespace warledger
