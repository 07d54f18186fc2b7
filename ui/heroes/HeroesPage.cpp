#include "ui/heroes/HeroesPage.h"

#include "core/base/Text.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/War.h"
#include "core/view/Words.h"
#include "ui/arms/EmblemButton.h"
#include "ui/herosheet/HeroSheet.h"
#include "ui/import/Exchange.h"
#include "ui/war/Orders.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"
#include "ui/widgets/Splitters.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QMenu>
#include <QSplitter>

namespace warledger {

/// What one hero has done, filled in from the battles, and the GM's notes.
class CareerCard : public Card {
    Q_DECLARE_TR_FUNCTIONS(CareerCard)
public:
    CareerCard(Workspace& workspace, QAction* remove);
    void showHero(HeroId id);

private:
    SheetRow rowFor(const Service& service) const;
    void showLife(const Career& career);
    void offerCorrections(QPoint where);
    Status change(HeroId id, const std::function<void(Hero&)>& edit);

    Workspace& m_workspace;
    HeroId m_hero;
    PortraitButton* m_portrait = new PortraitButton(m_workspace);
    QPushButton* m_remove = makeButton({}, "retireHero");
    QPushButton* m_life = makeButton(tr("What happens"), "heroLife");
    std::vector<LifeEvent> m_events; ///< each has the negative of its number as its row's id
    QWidget* m_details = new QWidget;
    EmptyHint* m_nobody = new EmptyHint("heroes", {}, {});
    Statistic* m_battles = new Statistic(tr("Battles"), "careerBattles");
    Statistic* m_victories = new Statistic(tr("Victories"), "careerVictories");
    Statistic* m_commands = new Statistic(tr("Commands won–lost"), "careerCommands");
    Statistic* m_deeds = new Statistic(tr("Deeds"), "careerDeeds");
    Statistic* m_duels = new Statistic(tr("Duels won–lost"), "careerDuels");
    Statistic* m_wounds = new Statistic(tr("Hp lost"), "careerWounds");
    SheetView* m_service = new SheetView(new SheetModel, TableUse::Reading, 4);
    PlainLabel* m_untried = makeHint(tr("No battles yet. Deeds, duels, wounds and commands are entered here by "
                                        "themselves, when a battle’s aftermath is applied."));
    NotesField* m_notes = named(new NotesField, "heroNotes", tr("Notes on the hero"));
};

CareerCard::CareerCard(Workspace& workspace, QAction* remove) : m_workspace(workspace) {
    setObjectName("career");
    addHeaderWidget(m_portrait);
    addHeaderWidget(m_life);
    addHeaderWidget(m_remove);
    m_life->setMenu(new QMenu(m_life));
    connect(m_life->menu(), &QMenu::aboutToShow, this, [this] {
        m_life->menu()->clear();
        addLifeOrders(m_life->menu(), m_workspace, m_hero);
    });
    named(m_service, "service", tr("Battles of this hero"));
    m_service->sheet()->setColumns(
        {{tr("Date")}, {tr("Battle")}, {tr("Result")}, {tr("Hp lost"), {}, Qt::AlignRight}, {tr("What happened")}});
    m_notes->setPlaceholderText(tr("Notes, for your eyes only"));
    m_untried->setAlignment(Qt::AlignTop);

    auto* figures = new FlowLayout;
    for (Statistic* figure : {m_battles, m_victories, m_commands, m_deeds, m_duels, m_wounds})
        figures->addWidget(figure);
    auto* record = new QVBoxLayout;
    record->addLayout(figures);
    record->addWidget(m_service, 1);
    record->addWidget(m_untried, 1);
    auto* row = new QHBoxLayout(m_details);
    row->setContentsMargins({});
    row->setSpacing(theme::em());
    row->addLayout(record, 4);
    row->addWidget(m_notes, 1);
    body()->addWidget(m_details, 1);
    body()->addWidget(m_nobody, 1);

    connect(m_service, &SheetView::opened, this, [this](qint64 id) {
        if (id > 0)
            m_workspace.showBattle({id});
        else
            offerCorrections(m_service->visualRect(m_service->currentIndex()).bottomLeft());
    });
    m_service->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_service, &QWidget::customContextMenuRequested, this, &CareerCard::offerCorrections);
    m_notes->storeWith(
        [this](qint64 id, const QString& text) { return change({id}, [&](Hero& hero) { hero.notes = text; }); });
    connect(m_remove, &QPushButton::clicked, this, [this, remove] {
        if (m_workspace.campaign().find(m_hero)->retired)
            change(m_hero, [](Hero& hero) { hero.retired = false; });
        else
            remove->trigger();
    });
}

Status CareerCard::change(HeroId id, const std::function<void(Hero&)>& edit) {
    if (!m_workspace.campaign().find(id))
        return {};
    Hero hero = heroOn(m_workspace.campaign(), id, m_workspace.campaign().today());
    edit(hero);
    Status status = m_workspace.document().change(fill(tr("Change %1"), hero.name), [&](Campaign& campaign) {
        return putHero(campaign, hero, campaign.today());
    });
    m_workspace.check(status);
    return status;
}

SheetRow CareerCard::rowFor(const Service& service) const {
    const Campaign& campaign = m_workspace.campaign();
    const BattleRecord& battle = *campaign.find(service.battle);
    QStringList story;
    if (service.commanded)
        story << tr("In command");
    if (!service.mission.isEmpty())
        story << missionText(service);
    story << featTexts(service);
    for (const Duel& duel : service.duels)
        story << describe(campaign, duel);
    if (const QString fate = fateText(service); !fate.isEmpty())
        story << fate;
    if (service.spells > 0)
        story << counted(service.spells, tr("Cast a spell"), tr("Cast %1 spells"));
    for (const Deed& deed : service.deeds)
        story << capitalised(deedClause(deed));
    return {battle.id.value,
            {{.text = campaign.dateText(battle.day), .tone = Tone::Muted},
             {.text = battle.name, .tip = battle.name},
             {.text = label(resultFor(battle, service.side))},
             {.text = service.wounds > 0 ? toText(service.wounds) : QString()},
             {.text = story.join(" · "), .tip = story.join('\n')}}};
}

void CareerCard::offerCorrections(QPoint where) {
    if (m_service->currentId() >= 0)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addLifeCorrections(menu, m_workspace, m_hero, m_events.at(static_cast<std::size_t>(-m_service->currentId() - 1)));
    menu->popup(m_service->viewport()->mapToGlobal(where));
}

void CareerCard::showLife(const Career& career) {
    const Campaign& campaign = m_workspace.campaign();
    m_events = lifeOf(campaign, m_hero);
    // A battle's own row tells what became of the hero there, and everybody was there on the first day.
    std::erase_if(m_events, [](const LifeEvent& event) {
        return event.battle || (event.kind == LifeEvent::Kind::Joined && event.day == 1);
    });
    std::multimap<std::pair<Day, int>, SheetRow> dated;
    for (const Service& service : career.battles)
        dated.emplace(std::pair(campaign.find(service.battle)->day, 1), rowFor(service));
    qint64 id = 0;
    for (const LifeEvent& event : m_events)
        dated.emplace(std::pair(event.day, event.kind == LifeEvent::Kind::Joined ? 0 : 2),
                      SheetRow{--id,
                               {{.text = campaign.dateText(event.day), .tone = Tone::Muted},
                                {},
                                {},
                                {},
                                {.text = event.text, .tip = event.text}}});
    std::vector<SheetRow> rows;
    for (auto& [when, row] : dated)
        rows.push_back(std::move(row));
    m_service->setVisible(!rows.empty());
    m_untried->setVisible(rows.empty());
    m_service->sheet()->setRows(std::move(rows));
    m_service->fit();
}

void CareerCard::showHero(HeroId id) {
    const Campaign& campaign = m_workspace.campaign();
    const Hero* hero = campaign.find(id);
    const Army* army = hero ? campaign.find(heroOn(campaign, id, campaign.today()).army) : nullptr;
    m_hero = id;
    setHeading(hero ? hero->name : QString());
    setStripe(army ? QColor(army->colour) : QColor());
    m_portrait->showHero(hero);
    m_remove->setVisible(hero != nullptr);
    m_life->setVisible(hero != nullptr);
    m_details->setVisible(hero != nullptr);
    m_nobody->setVisible(hero == nullptr);
    if (hero == nullptr) {
        if (campaign.heroes().isEmpty())
            m_nobody->setTexts(tr("No heroes yet"),
                               tr("Type one into the row above. A hero needs only a name, an attack "
                                  "bonus and hit points; a general adds fighter levels, Int, Wis and Cha."));
        else
            m_nobody->setTexts(tr("Careers"), tr("Select a hero to see their battles, deeds and duels."));
        return;
    }
    m_remove->setText(hero->retired ? tr("Return to service") : hasHistory(campaign, id) ? tr("Retire") : tr("Remove"));
    m_notes->showNotes(id.value, hero->notes);

    const Career career = careerOf(campaign, id);
    m_battles->setFigure(toText(career.battles.size()));
    m_victories->setFigure(toText(career.victories));
    m_commands->setFigure(fill("%1–%2", career.commandsWon, career.commandsLost));
    m_deeds->setFigure(toText(career.deeds));
    m_duels->setFigure(fill("%1–%2", career.duelsWon, career.duelsLost));
    m_wounds->setFigure(toText(career.wounds));
    showLife(career);
}

HeroesPage::HeroesPage(Workspace& workspace)
    : Page(workspace), m_header(new PageHeader(tr("Heroes"))),
      m_search(makeSearchField(tr("Search heroes"), "heroSearch")),
      m_showRetired(new QCheckBox(tr("Show the retired"))), m_sheet(new HeroSheet(document())),
      m_view(makeHeroView(m_sheet, workspace)),
      m_career(new CareerCard(workspace, m_view->findChild<QAction*>("removeHero"))) {
    setObjectName("heroesPage");
    m_showRetired->setObjectName("showRetiredHeroes");
    m_header->addWidget(m_showRetired);
    m_header->addWidget(m_search);
    QPushButton* bringIn = makeButton(tr("Import…"), "importHeroesButton", "import");
    QPushButton* sendOut = makeButton(tr("Export…"), "exportHeroes", "export");
    m_header->addWidget(bringIn);
    m_header->addWidget(sendOut);
    connect(bringIn, &QPushButton::clicked, this, [this] { importRoster(this->workspace()); });
    connect(sendOut, &QPushButton::clicked, this, [this] { exportHeroes(this->workspace()); });

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(withErrorLine(m_view));
    splitter->addWidget(m_career);
    rememberSplitter(splitter, "heroes", {52, 48});

    QVBoxLayout* layout = makePageLayout(this);
    layout->addWidget(m_header);
    layout->addWidget(splitter, 1);

    connect(m_search, &QLineEdit::textChanged, this, &HeroesPage::invalidate);
    connect(m_showRetired, &QCheckBox::toggled, this, &HeroesPage::invalidate);
    connect(m_sheet, &HeroSheet::added, m_search, &QLineEdit::clear);
    connect(m_view, &SheetView::currentIdChanged, this, [this](qint64 id) { m_career->showHero({id}); });
}

void HeroesPage::open(const Destination& destination) {
    if (const Hero* hero = campaign().find(destination.hero)) {
        m_search->clear();
        if (hero->retired)
            m_showRetired->setChecked(true);
        m_view->setCurrentId(destination.hero.value);
    } else if (!m_view->currentIndex().isValid()) {
        m_view->setCurrentIndex(m_sheet->index(0, 0));
    }
    m_view->setFocus();
}

void HeroesPage::refresh() {
    std::vector<const Hero*> shown;
    int retired = 0;
    for (const Hero& hero : campaign().heroes()) {
        retired += hero.retired ? 1 : 0;
        const QString words = hero.name + '\n' + campaign().nameOf(hero.army) + '\n' + hero.notes;
        if ((!hero.retired || m_showRetired->isChecked()) && matchesSearch(words, m_search->text()))
            shown.push_back(&hero);
    }
    m_showRetired->setVisible(retired > 0);
    m_header->setSubtitle(shown.empty() && !m_search->text().isEmpty()
                              ? tr("Nobody matches the search.")
                              : fill(tr("As they stand on %1"), campaign().dateText(campaign().today())));
    m_sheet->showHeroes(shown, {}, campaign().today(), true);
    m_view->fit();
    m_career->showHero({m_view->currentId()});
}

} // namespace warledger
