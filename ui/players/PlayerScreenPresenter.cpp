#include "ui/players/PlayerScreenPresenter.h"

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Places.h"
#include "ui/odds/LiveForecast.h"
#include "ui/players/PlayerScreen.h"
#include "ui/workspace/Workspace.h"

#include <algorithm>
#include <set>

namespace warledger {
namespace {

constexpr int recapPaceMs = 3500;

/// The position of the first standing entry of the last step, or the end if none of it stands.
std::size_t startOfLastStep(const Battle& battle) {
    const std::vector<Entry>& last = battle.steps()[static_cast<std::size_t>(battle.cursor() - 1)]->entries;
    std::size_t start = battle.entries().size();
    for (auto entry = last.rbegin(); entry != last.rend() && start > 0; ++entry)
        start -= battle.entries()[start - 1] == &*entry ? 1 : 0;
    return start;
}

} // namespace

PlayerScreenPresenter::PlayerScreenPresenter(Workspace& workspace)
    : QObject(&workspace), m_workspace(workspace), m_forecast(new LiveForecast(this)) {
    m_soon.setSingleShot(true);
    m_player.setInterval(recapPaceMs);
    m_forecast->insist();
    const auto soon = [this] {
        if (isOpen())
            m_soon.start();
    };
    connect(&m_soon, &QTimer::timeout, this, &PlayerScreenPresenter::refresh);
    connect(&m_player, &QTimer::timeout, this, [this] { setRecapStep(m_step + 1); });
    connect(&workspace, &Workspace::battleOnScreenChanged, this, soon);
    connect(&workspace.document(), &Document::changed, this, [this, soon] {
        m_viewer.reset();
        m_recap.reset();
        soon();
    });
    connect(&workspace.document(), &Document::battleChanged, this, [this, soon](BattleId id) {
        if (id == m_recapId)
            m_recap.reset();
        if (m_programme <= Programme::Timeline || m_programme == Programme::Recap)
            soon();
    });
    connect(m_forecast, &LiveForecast::changed, this, [this] {
        const auto& forecast = m_forecast->forecast();
        if (!m_screen || !forecast || !m_forecast->isCurrent() || forecast->runs == 0)
            return;
        m_screen->setOdds(forecast->chances());
    });
}

PlayerScreenPresenter::~PlayerScreenPresenter() {
    // The workspace may be half gone, so nothing is to hear of this.
    if (m_screen) {
        m_screen->disconnect(this);
        m_screen->close();
    }
}

bool PlayerScreenPresenter::isOpen() const {
    return m_screen && m_screen->isVisible();
}

void PlayerScreenPresenter::open() {
    if (!m_screen) {
        m_screen = std::make_unique<PlayerScreen>();
        connect(m_screen.get(), &PlayerScreen::placementChanged, this, &PlayerScreenPresenter::changed);
        connect(m_screen.get(), &PlayerScreen::closed, &m_soon, qOverload<>(&QTimer::start));
        connect(m_screen.get(), &PlayerScreen::stepRequested, this,
                [this](int direction) { setRecapStep(m_step + direction); });
    }
    m_screen->show();
    refresh();
}

void PlayerScreenPresenter::close() {
    if (m_screen)
        m_screen->close();
}

const PlayersViewer& PlayerScreenPresenter::viewer() {
    if (!m_viewer)
        m_viewer.emplace(m_workspace.campaign(), reader());
    return *m_viewer;
}

Edition PlayerScreenPresenter::reader() const {
    return readerOf(m_workspace.campaign(), m_reader).isEmpty() ? Audience::Players : m_reader;
}

void PlayerScreenPresenter::setReader(Edition edition) {
    m_reader = edition;
    m_viewer.reset();
    m_recap.reset();
    refresh();
}

void PlayerScreenPresenter::setProgramme(Programme programme) {
    m_programme = programme;
    m_player.stop();
    refresh();
}

std::vector<BattleId> PlayerScreenPresenter::recapChoices() const {
    const PlayersViewer players(m_workspace.campaign(), reader());
    std::vector<BattleId> choices;
    for (const BattleRecord* battle : battlesInOrder(m_workspace.campaign()))
        if (battle->hasLog() && players.knowsOf(battle->id))
            choices.push_back(battle->id);
    std::ranges::reverse(choices);
    return choices;
}

void PlayerScreenPresenter::startRecap(BattleId battle) {
    m_recapId = battle;
    m_recap.reset();
    m_step = 0;
    setProgramme(Programme::Recap);
}

void PlayerScreenPresenter::setRecapStep(int step) {
    if (m_programme != Programme::Recap || step < 0 || step >= recapSteps())
        return;
    m_step = step;
    if (m_step + 1 == recapSteps())
        m_player.stop();
    refresh();
}

void PlayerScreenPresenter::setPlaying(bool playing) {
    m_player.stop();
    if (playing) {
        m_player.start();
        setRecapStep(m_step + 1 < recapSteps() ? m_step + 1 : 0);
    }
    emit changed();
}

bool PlayerScreenPresenter::loadRecap() {
    if (m_recap)
        return true;
    m_stops.clear();
    const BattleRecord* record = m_workspace.campaign().find(m_recapId);
    if (!record || !record->hasLog())
        return false;
    const auto battle = m_workspace.document().battle(m_recapId);
    if (!m_workspace.check(battle))
        return false;
    const std::optional<PlayersBattle> seen = viewer().battle(m_recapId, *battle);
    if (!seen)
        return false;
    m_recap = *battle;
    std::set<std::size_t> stops{1, battle->entries().size()};
    const BattleView& view = **seen;
    for (const RoundView& round : view.rounds)
        for (const LogLine& line : round.lines)
            if (line.what != Happening::Routine ||
                meaningOf(battle->entries()[line.entry]->phase).is(PhaseMeaning::Lingers))
                stops.insert(std::min(line.entry + 1, battle->entries().size()));
    m_stops.assign(stops.begin(), stops.end());
    m_stops.insert(m_stops.end(), view.tale.paragraphs.isEmpty() ? 1 : 2,
                   *stops.rbegin()); // the timeline, and the tale
    m_step = std::min(m_step, recapSteps() - 1);
    return true;
}

bool PlayerScreenPresenter::showRecap() {
    if (m_step == std::ranges::find(m_stops, m_stops.back()) - m_stops.begin() + 1)
        return showTimeline(m_recapId, *m_recap);
    return showBattle(m_recapId, m_recap->upTo(m_stops[m_step]), m_stops[m_step] - 1, (m_step + 1.0) / recapSteps());
}

bool PlayerScreenPresenter::showTimeline(BattleId id, const Battle& battle) {
    const std::optional<PlayersBattle> view = viewer().battle(id, battle);
    if (!view)
        return false;
    TimelineScene scene{*view};
    m_status = fill(tr("The players see the timeline of %1."), scene.view->name);
    m_screen->setScene(std::move(scene));
    return true;
}

bool PlayerScreenPresenter::showBattle(BattleId id, const Battle& battle, std::size_t newsFrom,
                                       std::optional<double> recap) {
    const std::optional<PlayersBattle> view = viewer().battle(id, battle, std::max(battle.round() - 1, 1));
    if (!view)
        return false;
    BattleScene scene{id, *view, {}, recap, newsFrom, recap && m_step + 1 == recapSteps()};
    const bool wantsOdds = scene.view->showsOdds && !scene.view->ending;
    m_status = fill(recap ? tr("The players see a recap of %1.") : tr("The players see %1."), scene.view->name);
    m_screen->setScene(std::move(scene));
    if (wantsOdds)
        m_forecast->setBattle((*view)->asKnown(battle));
    return true;
}

void PlayerScreenPresenter::showWar() {
    const Campaign& campaign = m_workspace.campaign();
    WarScene scene{viewer().war(Depth::Chart), viewer().map()};
    if (const MapImage* map = campaign.map(); map && m_programme != Programme::Chart) {
        if (map->bytes != m_mapBytes)
            m_map = decodeMap(map->bytes).value_or(QImage());
        m_mapBytes = map->bytes;
        scene.image = m_map;
    }
    if (m_programme == Programme::Curtain || (scene.war->armies.empty() && scene.image.isNull())) {
        m_status = tr("The players see only the campaign’s title and date.");
        m_screen->setScene(TitleScene{scene.war});
    } else {
        m_status =
            scene.image.isNull() ? tr("The players see the chart of the war.") : tr("The players see the war map.");
        m_screen->setScene(std::move(scene));
    }
}

void PlayerScreenPresenter::refresh() {
    m_soon.stop();
    m_forecast->clear();
    if (!isOpen()) {
        m_player.stop();
        m_status = tr("The player screen is closed.");
        emit changed();
        return;
    }
    bool shown = false;
    const BattleRecord* current = m_workspace.campaign().find(m_workspace.battleOnScreen());
    const bool follows = m_programme <= Programme::Timeline && current && current->hasLog();
    if (m_programme == Programme::Recap && loadRecap())
        shown = showRecap();
    else if (const auto battle = follows ? m_workspace.document().battle(current->id) : fail({}))
        shown = m_programme == Programme::Timeline ? showTimeline(current->id, *battle)
                                                   : showBattle(current->id, *battle, startOfLastStep(*battle), {});
    if (!shown) {
        m_player.stop();
        showWar();
        if (follows)
            m_status += ' ' + tr("The battle that you have open is hidden from them.");
    }
    emit changed();
}

} // namespace warledger
