#include "ui/systems/custom/TrialBattle.h"

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/systems/custom/State.h"
#include "core/view/BattleView.h"
#include "ui/odds/OddsViews.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace warledger::custom {
namespace {

void playTrial(Battle battle, Background<QString>::Promise& promise) {
    constexpr std::size_t mostEntries = 2'000;
    AutoPlayer player(battle, battle.setup().seed);
    std::ignore = player.advanceWhile([&] { return !promise.isCanceled() && battle.entries().size() < mostEntries; });
    if (promise.isCanceled())
        return;
    const BattleView view = viewOf(battle, Audience::Gm);
    QStringList lines{view.headline};
    for (const RoundView& round : view.rounds) {
        lines << QString() << round.title;
        for (const LogLine& line : round.lines)
            lines << (line.sum.isEmpty() ? line.text : fill("%1 [%2]", line.text, line.sum));
    }
    promise.addResult(lines.join('\n'));
}

} // namespace

TrialBattle::TrialBattle(BattleSetup setup, QWidget* parent)
    : QWidget(parent), m_setup(std::move(setup)), m_playing([this](const QString& log) { m_log->setPlainText(log); }),
      m_bar(new OddsBar), m_figures(named(new PlainLabel({}, TextRole::Small), "trialFigures", {})),
      m_log(named(new QPlainTextEdit, "trialLog", Text::tr("The trial battle, played once"))) {
    std::vector<BattleTroop> troops = m_setup.forces.troops;
    for (const Side side : bothSides) {
        if (m_setup.forces.headcount(side) == 0)
            troops.insert(troops.end(), {{Text::tr("Spearmen"), side, side == FirstSide ? 80 : 60},
                                         {Text::tr("Archers"), side, 20, {.kind = UnitKind::Archer}}});
    }
    setTroops(m_setup, troops);
    m_figures->setWordWrap(true);
    m_log->setReadOnly(true);
    theme::setTextRole(m_log, TextRole::Small);
    QPushButton* again = makeButton(Text::tr("Play it again"), "playTrialAgain", "dice");
    again->setAutoDefault(false);
    auto* heading = new QHBoxLayout;
    heading->addWidget(new PlainLabel(Text::tr("Trial battle"), TextRole::Heading), 1);
    heading->addWidget(again);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(heading);
    column->addWidget(m_bar);
    column->addWidget(m_figures);
    column->addWidget(m_log, 1);
    connect(again, &QPushButton::clicked, this, [this] {
        ++m_setup.seed;
        play();
    });
    for (LiveForecast* live : {&m_before, &m_now}) {
        live->insist();
        connect(live, &LiveForecast::changed, this, [this] { showOdds(); });
    }
    play();
    if (const Result<Battle> battle = Battle::begin(m_setup))
        m_before.setBattle(*battle);
}

void TrialBattle::tryRules(const QString& text) {
    m_setup.houseRules.edit<CustomRules>().ruleSet = text;
    play();
    if (const Result<Battle> battle = Battle::begin(m_setup)) {
        m_now.setBattle(*battle);
    } else {
        m_now.clear();
        m_bar->setChances({}, m_setup);
        m_figures->setText(battle.error().message);
    }
}

void TrialBattle::showOdds() {
    const std::optional<Forecast>& now = m_now.forecast();
    const std::optional<Forecast>& before = m_before.forecast();
    if (!now || !m_now.isCurrent())
        return;
    m_bar->setChances(now->chances(), m_setup);
    // Until both are final they differ by chance alone.
    const bool compares = before && m_before.isFinal() && m_now.isFinal();
    const auto figure = [&](const std::function<QString(const Forecast&)>& of) {
        return compares && of(*before) != of(*now) ? fill(Text::tr("%1 (was %2)"), of(*now), of(*before)) : of(*now);
    };
    QStringList lines;
    for (const Side side : bothSides)
        lines << fill(Text::tr("%1: wins %2, loses %3 of its troops"), m_setup.sides[side].name,
                      figure([side](const Forecast& one) { return percentText(one.chances().win[side]); }),
                      figure([side](const Forecast& one) { return percentText(one.meanCasualties(side)); }));
    lines << fill(Text::tr("Rounds: %1"),
                  figure([](const Forecast& one) { return QString::number(one.meanRounds(), 'f', 1); }));
    m_figures->setText(lines.join('\n'));
}

void TrialBattle::play() {
    m_playing.cancel();
    if (const Result<Battle> battle = Battle::begin(m_setup))
        m_playing.start(std::bind_front(playTrial, *battle), true);
    else
        m_log->clear();
}

} // namespace warledger::custom
