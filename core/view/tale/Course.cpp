// The fighting: how the advantage moved, and the few moments that show it, in the order of events.

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/tale/MomentWords.h"

#include <algorithm>
#include <limits>

namespace warledger::tale {
namespace {

using MomentKind = Moment::Kind;
using Standing = TaleFacts::Standing;
/// One moment, or several that are told as one.
using Episode = std::vector<Moment>;

bool isDefeat(const Moment& moment) {
    return moment.kind == MomentKind::Drove || moment.kind == MomentKind::Slew;
}

bool isTask(const Moment& moment) {
    return moment.kind == MomentKind::TaskDone || moment.kind == MomentKind::TaskFailed;
}

/// The side that was the better for it.
Side gainerOf(const Moment& moment) {
    return moment.kind == MomentKind::Fall || moment.kind == MomentKind::Left ? foeOf(moment.side) : moment.side;
}

/// Picks what a tale tells: all that it would be false to leave out, something of each PC, and then whatever best shows
/// its through-line.
class Editor {
public:
    explicit Editor(const TaleWriter& writer) : m_writer(writer), m_facts(writer.facts()), m_plot(m_facts.plot()) {
        for (const Standing& standing : m_facts.standings) {
            if (m_plot == Plot::Reversal && standing.ahead() != m_facts.winner() && standing.ahead())
                m_turn = standing.entry;
        }
    }

    std::vector<Episode> choose() {
        constexpr int mostThatMustBe = 4;
        constexpr int mostOfPcs = 3;
        take(mostThatMustBe, [this](const Moment& moment) { return mustBeTold(moment); });
        take(mostOfPcs, [this](const Moment& moment) { return isOfNewPc(moment); });
        const int room =
            (m_plot == Plot::Walkover || m_plot == Plot::Errand ? 2 : 3) - static_cast<int>(m_chosen.size()) / 2;
        if (m_plot == Plot::Reversal)
            take(std::min(room, 1), [this](const Moment& moment) { return moment.entry <= m_turn && serves(moment); });
        take(room - (m_plot == Plot::Reversal ? 1 : 0),
             [this](const Moment& moment) { return moment.entry > m_turn && serves(moment); });
        sortStably(m_chosen, [this](const Episode& episode) { return orderOf(episode.back()); });
        return std::move(m_chosen);
    }

private:
    bool isPc(std::optional<HeroIx> hero) const { return hero && m_facts.find(*hero)->pc; }
    bool isChief(HeroIx hero) const { return isPc(hero) || m_facts.sides[m_facts.find(hero)->side].leader == hero; }

    /// The table may roll a hero's deed after the wound that fells them, but the deed came first.
    std::pair<std::size_t, bool> orderOf(const Moment& moment) const {
        for (const Moment& fall : m_facts.moments) {
            if (moment.kind == MomentKind::Deed && fall.kind == MomentKind::Fall && fall.who == moment.who &&
                fall.round == moment.round && fall.entry < moment.entry)
                return {fall.entry, false};
        }
        return {moment.entry, true};
    }

    bool mustBeTold(const Moment& moment) const {
        using enum Moment::Kind;
        if (isTask(moment))
            return m_plot != Plot::Errand;
        return moment.kind == Arrival || moment.kind == Own || moment.kind == Left || moment.kind == Breach ||
               (moment.kind == Fall && !moment.who.hero) ||
               std::ranges::any_of(moment.fallen(), [this](HeroIx hero) { return isChief(hero); });
    }

    bool isOfNewPc(const Moment& moment) const {
        const std::optional<HeroIx> doer = moment.captain ? moment.captain : moment.who.hero;
        const auto isTheirs = [&](const Episode& told) {
            const Moment& other = told.back();
            return other.kind != MomentKind::Fall && (other.captain == doer || other.who.hero == doer);
        };
        const bool isAway = moment.kind == MomentKind::Led && std::ranges::any_of(m_facts.moments, isTask);
        return isPc(doer) && !isAway && weightOf(moment) > 0 && std::ranges::none_of(m_chosen, isTheirs);
    }

    /// Whether it shows the through-line.
    bool serves(const Moment& moment) const {
        const std::optional<Side> winner = m_facts.winner();
        const bool helpsWinner = gainerOf(moment) == winner;
        if (moment.kind == MomentKind::Stood) {
            const bool isTheStory =
                m_plot == Plot::LastStand
                    ? !helpsWinner
                    : helpsWinner && (m_plot == Plot::Reversal || m_plot == Plot::NearThing || m_plot == Plot::Upset);
            return isTheStory && sufferedBy(moment) >= 0.3;
        }
        if (weightOf(moment) < 3)
            return false;
        switch (m_plot) {
        case Plot::Reversal: return helpsWinner == (moment.entry > m_turn);
        case Plot::Upset:
        case Plot::LastStand: return !helpsWinner;
        case Plot::NearThing: return true;
        case Plot::Draw:
        case Plot::Errand:
            return m_facts.standings.empty() || m_facts.standings.back().ahead() != foeOf(gainerOf(moment));
        default: return helpsWinner;
        }
    }

    double sufferedBy(const Moment& moment) const {
        double suffered = 0;
        for (const Standing& standing : m_facts.standings)
            suffered = standing.entry <= moment.entry ? standing.suffered[moment.side] : suffered;
        return suffered;
    }

    static int weightOf(const Moment& moment) {
        using enum Moment::Kind;
        switch (moment.kind) {
        case Deed: return moment.deed == clearShot ? 0 : moment.deed.bonus + 1;
        case Led: return 1;
        case Spell: return moment.whoName.isEmpty() ? 0 : moment.who.hero ? 2 : 3;
        case Fall: return moment.who.hero ? 0 : 9;
        case Stood:
        case DuelDrawn: return 3;
        case DuelRefused:
        case Shot: return 4;
        case Drove:
        case Slew: return moment.whoName.isEmpty() && moment.what.isEmpty() ? 2 : moment.what.isEmpty() ? 5 : 6;
        case FellBack:
        case CalledOff:
        case Setting:
        case TaskDone:
        case TaskFailed:
        case BattleConsequences: return 0;
        default: return 8;
        }
    }

    /// A unit's other victories of the same kind of story go with the one that was picked.
    Episode episodeOf(const Moment& picked) const {
        constexpr std::size_t most = 2;
        if (!isDefeat(picked) || !picked.who.unit || !picked.what.isEmpty())
            return {picked};
        Episode episode;
        for (const Moment& other : m_facts.moments) {
            const auto isAlike = [&](const Moment& one) { return one.whomName == other.whomName; };
            if (isDefeat(other) && other.who == picked.who && other.captain == picked.captain && other.what.isEmpty() &&
                (other.entry > m_turn) == (picked.entry > m_turn) && episode.size() < most &&
                std::ranges::none_of(episode, isAlike))
                episode.push_back(other);
        }
        return episode;
    }

    bool repeats(const Moment& moment) const {
        return std::ranges::any_of(m_chosen, [&](const Episode& episode) {
            return std::ranges::any_of(episode, [&](const Moment& told) {
                if (isDefeat(told) && isDefeat(moment))
                    return told.side == moment.side &&
                           (told.whoName == moment.whoName || told.whomName == moment.whomName);
                if (told.kind != moment.kind)
                    return false;
                if (moment.kind == MomentKind::Led || moment.kind == MomentKind::DuelRefused)
                    return true;
                if (moment.kind == MomentKind::Deed)
                    return told.who == moment.who || told.deed == moment.deed;
                return told.side == moment.side && told.whoName == moment.whoName && told.wordings == moment.wordings &&
                       (moment.kind == MomentKind::Spell || told.whomName == moment.whomName);
            });
        });
    }

    /// Adds the weightiest few that pass the test. Of equals it prefers PCs and leaders, and then a unit that did most.
    template <class Test>
    void take(int most, const Test& test) {
        std::vector<std::pair<qsizetype, const Moment*>> ranked;
        for (const Moment& moment : m_facts.moments) {
            if (!test(moment))
                continue;
            const bool isOfChief =
                (moment.who.hero && isChief(*moment.who.hero)) || (moment.whom.hero && isChief(*moment.whom.hero));
            const qsizetype weight =
                (isTask(moment) ? 9 : weightOf(moment)) + (isOfChief ? 1 : 0) + std::ssize(episodeOf(moment));
            ranked.emplace_back(weight * 8 + m_writer.draw(8, toText(ranked.size())), &moment);
        }
        sortStably(ranked, [](const auto& each) { return -each.first; });
        for (const auto& each : ranked) {
            if (most > 0 && test(*each.second) && !repeats(*each.second)) {
                m_chosen.push_back(episodeOf(*each.second));
                --most;
            }
        }
    }

    const TaleWriter& m_writer;
    const TaleFacts& m_facts;
    Plot m_plot;
    std::size_t m_turn = 0; ///< in a reversal, the last entry after which the loser was ahead
    std::vector<Episode> m_chosen;
};

/// A sentence on who had the better of it, and the entry after which it belongs.
struct Tide {
    std::size_t after = 0;
    Side side = FirstSide;
    int round = 0;
    QString wordings;
    bool isLead = true; ///< it says that `side` was ahead
};

std::vector<Tide> reversalTides(const TaleFacts& facts, Side winner) {
    const std::vector<Standing>& all = facts.standings;
    const auto favoursLoser = [winner](const Standing& standing) { return standing.ahead() == foeOf(winner); };
    const auto first = std::ranges::find_if(all, favoursLoser);
    const auto last = std::ranges::find_if(all.rbegin(), all.rend(), favoursLoser);
    return {
        first == all.begin()
            ? Tide{0, foeOf(winner), first->round,
                   Text::tr("at first {side} had the better of it|the first clash went against {foe}")}
            : Tide{(first - 1)->entry, foeOf(winner), first->round,
                   Text::tr("for a time {side} had the better of it|for a time the fight ran against {foe}")},
        {last->entry, winner, all.back().round,
         Text::tr("then the battle turned, and {side} began to win it|but {side} fought back, and the battle turned")}};
}

/// For a battle in which {side} was ahead at the end.
std::vector<Tide> leadTides(const TaleFacts& facts, Side side) {
    const std::vector<Standing>& all = facts.standings;
    const Standing& last = all.back();
    if (facts.plot() == Plot::LastStand)
        return {{0, side, last.round,
                 Text::tr("{foe} held out through one clash after another|it took {side} one clash after another to "
                          "wear {foe} down")}};
    if (all.size() == 1)
        return {
            {0, side, last.round,
             facts.plot() == Plot::Walkover
                 ? Text::tr("the lines met once, and that one clash was enough|{side} struck hard, and it was settled "
                            "in a single clash")
                 : Text::tr(
                       "when the lines met, {side} struck the harder|the lines met, and {foe} had the worst of it")}};
    if (std::ranges::all_of(all, [side](const Standing& standing) { return standing.ahead() == side; }))
        return {
            {0, side, last.round,
             facts.plot() == Plot::Walkover
                 ? Text::tr(
                       "from the first clash it was never in doubt: {side} struck hard, and {foe} had no answer|{foe} "
                       "was outmatched from the first blow|from the start the fight ran hard against {foe}")
                 : Text::tr("{side} had the upper hand from the first clash|from the start the fight ran against "
                            "{foe}|{side} took the advantage at once, and kept it")}};
    const auto before = std::ranges::find_if(all.rbegin(), all.rend(),
                                             [side](const Standing& standing) { return standing.ahead() != side; });
    if (std::ranges::count(all, foeOf(side), &Standing::ahead) > 0 || all.front().ahead())
        return {{before->entry, side, last.round,
                 Text::tr("the advantage came and went, until {side} took it for good"), false}};
    return {{0, side, all.front().round,
             Text::tr("at first neither side could master the other|at first the two sides were evenly matched"),
             false},
            {before->entry, side, last.round,
             Text::tr("then {side} began to gain|at length the balance tipped toward {side}")}};
}

std::vector<Tide> tidesOf(const TaleFacts& facts) {
    if (facts.standings.empty())
        return {};
    const Standing& last = facts.standings.back();
    const Side winner = facts.winner().value_or(FirstSide);
    constexpr std::size_t atTheEnd = std::numeric_limits<std::size_t>::max() - 1;
    if (last.suffered == PerSide<double>{})
        return {};
    switch (facts.plot()) {
    case Plot::Reversal: return reversalTides(facts, winner);
    case Plot::NearThing:
        return {{atTheEnd, winner, last.round,
                 Text::tr("by now both sides were badly mauled, and it might have gone either way|it was a near thing, "
                          "with both sides badly mauled"),
                 false}};
    case Plot::Upset:
        return {{atTheEnd, foeOf(winner), last.round,
                 Text::tr("{side} was having the better of the fighting|blow for blow, {side} was winning")}};
    default: break;
    }
    if (!last.ahead())
        return {{0, winner, last.round,
                 Text::tr("there was little to choose between the two sides|each side gave as good as it got"), false}};
    if (last.ahead() == facts.winner() && facts.plot() != Plot::Errand)
        return leadTides(facts, winner);
    // Those who were hurt may have recovered, and the cost would then seem to give this the lie.
    if (facts.sides[*last.ahead()].shareLost() > facts.sides[foeOf(*last.ahead())].shareLost())
        return {};
    return {{0, *last.ahead(), last.round,
             Text::tr("{side} had the better of the fighting|{foe} had the worse of the fighting")}};
}

/// Tells the episodes and the tides between them.
class CourseWriter {
public:
    explicit CourseWriter(TaleWriter& writer)
        : m_writer(writer), m_tides(tidesOf(writer.facts())),
          m_rounds(writer.facts().standings.empty() ? 0 : writer.facts().standings.back().round) {}

    void write(const std::vector<Episode>& episodes) {
        for (auto next = episodes.begin(); next != episodes.end(); ++next) {
            const Moment& moment = next->back();
            catchUp(moment.entry);
            if (isTask(moment)) {
                writeMission(m_writer, moment);
                continue;
            }
            TaleSentence about{Topic::Moment, moment.side, moment.round, *next};
            const QString lead = leadInto(*next);
            QString clause = clauseOf(m_writer, *next);
            if (next + 1 != episodes.end() && isSimple(clause) && goTogether(moment, *(next + 1))) {
                const QString second = clauseOf(m_writer, *++next);
                if (isSimple(second)) {
                    clause = fill(Text::tr("%1, and %2"), clause, second);
                    about.moments.push_back(next->back());
                } else {
                    m_writer.add(about, lead + clause);
                    m_writer.add({Topic::Moment, moment.side, next->back().round, *next}, second);
                    continue;
                }
            }
            m_writer.add(about, lead + clause);
            if (!moment.risen.empty() && moment.kind != MomentKind::Fall)
                m_writer.write({.topic = Topic::Moment, .side = moment.side, .moments = {moment}},
                               Text::tr("{who} would rise again before the end"),
                               {{"who", [&] { return m_writer.cast().heroes(moment.risen); }}});
        }
        catchUp(std::numeric_limits<std::size_t>::max());
    }

private:
    void catchUp(std::size_t entry) {
        for (; m_told < m_tides.size() && m_tides[m_told].after < entry; ++m_told) {
            m_writer.write({Topic::Tide, m_tides[m_told].side, m_tides[m_told].round}, m_tides[m_told].wordings);
            m_followsTide = true;
        }
    }

    static bool isSimple(const QString& clause) { return !clause.contains(',') && !clause.contains(" and "); }

    /// Two short deeds for one side make one sentence.
    bool goTogether(const Moment& one, const Episode& next) const {
        const Moment& other = next.back();
        const auto isShort = [](const Moment& moment) { return moment.kind == MomentKind::Deed || isDefeat(moment); };
        return isShort(one) && isShort(other) && next.size() == 1 && one.side == other.side && !one.whoName.isEmpty() &&
               other.round < one.round + 2 && (m_told == m_tides.size() || m_tides[m_told].after >= other.entry);
    }

    /// The words that say when it was, or that it went against what has just been said.
    QString leadInto(const Episode& episode) {
        const Moment& moment = episode.back();
        const int before = std::exchange(m_round, moment.round);
        const bool isBlow = moment.kind <= MomentKind::DuelWon || isDefeat(moment);
        if (m_followsTide && isBlow && m_tides[m_told - 1].side != moment.side && m_tides[m_told - 1].isLead) {
            m_followsTide = false;
            return Text::tr("even so, ");
        }
        if (std::exchange(m_followsTide, false) || m_rounds < 2 || moment.round == before || episode.size() > 1 ||
            moment.kind == MomentKind::Led || !moment.wordings.isEmpty())
            return {};
        if (moment.round == 1)
            return m_writer.choose(Text::tr("early on, |in the first rush, "));
        if (moment.round >= m_rounds && !std::exchange(m_saidLate, true))
            return m_writer.choose(Text::tr("near the end, |late in the fight, "));
        return before > 0 && !m_saidLate && !std::exchange(m_saidLater, true) ? Text::tr("later, ") : QString();
    }

    TaleWriter& m_writer;
    std::vector<Tide> m_tides;
    std::size_t m_told = 0;
    int m_rounds;
    int m_round = 0; ///< of the last episode
    bool m_followsTide = false;
    bool m_saidLate = false;
    bool m_saidLater = false;
};

} // namespace

void writeCourse(TaleWriter& writer, bool withMoments) {
    CourseWriter(writer).write(withMoments ? Editor(writer).choose() : std::vector<Episode>());
}

} // namespace warledger::tale
