// The fighting: how the advantage moved, and the few moments that show it, in the order of events.

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/tale/MomentWords.h"
#include "core/view/tale/Phrases.h"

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

/// The hero whom a sentence on it begins with.
std::optional<HeroIx> doerOf(const Moment& moment) {
    return moment.captain ? moment.captain : moment.who.hero;
}

/// What one sentence tells: an episode, all that one hero did, or the deeds of one side's heroes.
using Passage = std::vector<Episode>;

bool isAllDeeds(const Passage& passage) {
    return std::ranges::all_of(passage, [](const Episode& each) { return each.back().kind == MomentKind::Deed; });
}

std::vector<Passage> passagesOf(const std::vector<Episode>& episodes, std::size_t turn) {
    std::vector<Passage> byHero;
    for (const Episode& episode : episodes) {
        const std::optional<HeroIx> doer = doerOf(episode.back());
        const auto earlier = std::find_if(byHero.rbegin(), byHero.rend(), [&](const Passage& passage) {
            return doer && doerOf(passage.back().back()) == doer;
        });
        Passage passage;
        // A deed can wait for the rest of its hero's story, as nothing else hangs on it.
        if (earlier != byHero.rend() &&
            (isAllDeeds(*earlier) || (earlier == byHero.rbegin() && earlier->back().back().risen.empty()))) {
            passage = *earlier;
            byHero.erase(std::next(earlier).base());
        }
        passage.push_back(episode);
        byHero.push_back(std::move(passage));
    }
    std::vector<Passage> all;
    for (const Passage& passage : byHero) {
        const Moment& moment = passage.back().back();
        const bool joins = !all.empty() && isAllDeeds(all.back()) && isAllDeeds(passage) &&
                           all.back().back().back().side == moment.side &&
                           (all.back().back().back().entry > turn) == (moment.entry > turn);
        const auto isArrival = [&moment](const Moment& one) {
            return one.kind == MomentKind::Arrival && one.side == moment.side;
        };
        if (!all.empty() && isArrival(moment) && isArrival(all.back().back().back()))
            all.back().back().push_back(moment);
        else if (joins)
            all.back().insert(all.back().end(), passage.begin(), passage.end());
        else
            all.push_back(passage);
    }
    return all;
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

    std::vector<Passage> choose() {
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
        // Where a PC stood is worth a sentence only if nothing else is.
        if (m_chosen.empty() && m_plot != Plot::Errand)
            take(1, [this](const Moment& moment) { return moment.kind == MomentKind::Led && isPc(moment.who.hero); });
        sortStably(m_chosen, [this](const Episode& episode) { return orderOf(episode.back()); });
        return passagesOf(m_chosen, m_turn);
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
            return m_plot != Plot::Errand && !partyOf(m_facts, moment.side).empty();
        return moment.kind == Arrival || moment.kind == Own || moment.kind == Left || moment.kind == Breach ||
               (moment.kind == Fall && !moment.who.hero) || std::ranges::any_of(moment.fallen(), [&](HeroIx hero) {
                   const bool matters = isChief(hero) || m_facts.find(hero)->fate == HeroFate::Dead;
                   return isPc(hero) || (matters && std::ranges::count(moment.risen, hero) == 0);
               });
    }

    bool isOfNewPc(const Moment& moment) const {
        const std::optional<HeroIx> doer = doerOf(moment);
        const auto isTheirs = [&](const Episode& told) {
            const Moment& other = told.back();
            return other.kind != MomentKind::Fall && (other.captain == doer || other.who.hero == doer);
        };
        return isPc(doer) && moment.kind != MomentKind::Led && weightOf(moment) > 0 &&
               std::ranges::none_of(m_chosen, isTheirs);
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

    /// Sparing a foe or swearing an oath changes nothing that a tale could show, and a shot is told by what it hit.
    bool isWorthTelling(const Moment& deed) const {
        const Deed spares{1, 4};
        const Deed cutOff{2, 6};
        if (deed.deed.told)
            return true;
        // A leader who was cut off would sound like one who was losing.
        return deed.deed != clearShot && deed.deed != spares && deed.deed != vengeance && deed.who.hero &&
               (deed.deed == cutOff ? isPc(deed.who.hero) : isChief(*deed.who.hero));
    }

    /// A duel that came to nothing would mislead if either fell after all, or if the other side refused one too.
    bool isWholeStory(const Moment& duel) const {
        const auto fell = [this](const Actor& one) {
            return !one.hero || m_facts.find(*one.hero)->fell || m_facts.find(*one.hero)->fate == HeroFate::Dead;
        };
        const auto answers = [&duel](const Moment& other) {
            return other.kind == MomentKind::DuelRefused
                       ? other.side != duel.side
                       : other.kind >= MomentKind::DuelWon && other.kind <= MomentKind::DuelFatal &&
                             (other.who == duel.whom || other.whom == duel.whom);
        };
        return duel.kind == MomentKind::DuelDrawn ? !fell(duel.who) && !fell(duel.whom)
                                                  : std::ranges::none_of(m_facts.moments, answers);
    }

    int weightOf(const Moment& moment) const {
        using enum Moment::Kind;
        switch (moment.kind) {
        case Deed: return isWorthTelling(moment) ? moment.deed.bonus + 1 : 0;
        case Led: return 1;
        case Spell: return moment.whoName.isEmpty() ? 0 : moment.who.hero ? 2 : 3;
        case Fall: return moment.who.hero ? 0 : 9;
        case Stood: return 3;
        case DuelDrawn: return isWholeStory(moment) ? 2 : 0;
        case DuelRefused: return isWholeStory(moment) ? 4 : 0;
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
            // Told as one, the two would put whatever came between them out of order.
            const auto comesBetween = [&](const Moment& one) {
                return one.entry > std::min(other.entry, picked.entry) &&
                       one.entry < std::max(other.entry, picked.entry) &&
                       (mustBeTold(one) || (!isDefeat(one) && isOfNewPc(one)));
            };
            if (other.kind == picked.kind && other.who == picked.who && other.captain == picked.captain &&
                other.what.isEmpty() && (other.entry > m_turn) == (picked.entry > m_turn) && episode.size() < most &&
                std::ranges::none_of(episode, isAlike) && std::ranges::none_of(m_facts.moments, comesBetween))
                episode.push_back(other);
        }
        return episode;
    }

    bool repeats(const Moment& moment) const {
        return std::ranges::any_of(m_chosen, [&](const Episode& episode) {
            return std::ranges::any_of(episode, [&](const Moment& told) {
                if (isDefeat(told) && isDefeat(moment))
                    return told.side == moment.side && (!isPc(doerOf(moment)) || told.whoName == moment.whoName ||
                                                        told.whomName == moment.whomName);
                if (told.kind != moment.kind)
                    return false;
                if (moment.kind == MomentKind::DuelRefused)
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
    const auto first =
        std::ranges::find_if(all, [winner](const Standing& then) { return isWellAhead(then, foeOf(winner)); });
    const auto last = std::ranges::find_if(all.rbegin(), all.rend(), favoursLoser);
    return {first == all.begin()
                ? Tide{0, foeOf(winner), first->round,
                       Text::tr("at first {side} had the better of it|the first clash went against {foe}")}
                : Tide{(first - 1)->entry, foeOf(winner), first->round,
                       Text::tr("for a time {side} had the better of it|for a time the fight ran against {foe}")},
            {last->entry, winner, all.back().round, Text::tr("but {side} fought back, and the battle turned")}};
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
        return {{0, side, last.round,
                 facts.plot() == Plot::Walkover ? Text::tr("{side} struck hard, and it was settled in a single clash")
                                                : Text::tr("when the lines met, {side} struck the harder blow|the "
                                                           "lines met, and {foe} had the worst of it")}};
    if (std::ranges::all_of(all, [side](const Standing& standing) { return standing.ahead() == side; }))
        return {
            {0, side, last.round,
             facts.plot() == Plot::Walkover && isWellAhead(all.front(), side)
                 ? Text::tr("{foe} was outmatched from the first blow|from the start the fight ran hard against {foe}")
                 : Text::tr("{side} had the upper hand from the first clash|from the start the fight ran against "
                            "{foe}|{side} took the advantage at once, and kept it")}};
    const auto before = std::ranges::find_if(all.rbegin(), all.rend(),
                                             [side](const Standing& standing) { return standing.ahead() != side; });
    const auto isUneven = [side](const Standing& then) {
        return std::abs(then.suffered[side] - then.suffered[foeOf(side)]) >= 0.15;
    };
    if (std::any_of(before, all.rend(), isUneven))
        return {{before->entry, side, last.round,
                 Text::tr("the advantage came and went, until {side} took it for good"), false}};
    // It was close only if the sides were of a size and both bled, and a gain must come before the last clash.
    const double odds = facts.oddsAgainst(side);
    if (odds < 0.75 || odds > 1.34 || facts.sides[side].lost.value == 0 || before - all.rbegin() < 2)
        return {};
    return {{0, side, before->round,
             Text::tr("there was little between the two sides until {side} began to gain|the fight was close until the "
                      "balance tipped toward {side}")}};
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
    case Plot::Upset: return {}; // the ending says it
    default: break;
    }
    if (!last.ahead() && std::abs(facts.sides[FirstSide].shareLost() - facts.sides[SecondSide].shareLost()) > 0.05)
        return {};
    if (!last.ahead())
        return {{0, winner, last.round,
                 Text::tr("there was little to choose between the two sides|each side gave as good as it got"), false}};
    if (last.ahead() == facts.winner() && facts.plot() != Plot::Errand)
        return leadTides(facts, winner);
    // Those who were hurt may have recovered, and the cost would then seem to give this the lie.
    if (facts.sides[*last.ahead()].shareLost() > facts.sides[foeOf(*last.ahead())].shareLost())
        return {};
    return {{0, *last.ahead(), last.round, Text::tr("where the lines met, {side} struck the harder blows")}};
}

/// Tells the episodes and the tides between them.
class CourseWriter {
public:
    explicit CourseWriter(TaleWriter& writer)
        : m_writer(writer), m_tides(tidesOf(writer.facts())),
          m_rounds(writer.facts().standings.empty() ? 0 : writer.facts().standings.back().round) {}

    void write(const std::vector<Passage>& passages) {
        for (const Passage& passage : passages) {
            const Moment& moment = passage.back().back();
            catchUp(moment.entry);
            if (isTask(moment)) {
                writeMission(m_writer, moment);
                m_followsTide = false;
                continue;
            }
            TaleSentence about{Topic::Moment, moment.side, moment.round};
            QString text = leadInto(passage);
            for (const Episode& episode : passage) {
                const QString clause = toldWhole(episode);
                text += about.moments.empty()
                            ? clause
                            : continuation(about.moments.back(), episode.back(), clause, &episode == &passage.back());
                about.moments.insert(about.moments.end(), episode.begin(), episode.end());
            }
            m_writer.add(about,
                         opensAlike(text, doerOf(passage.front().back())) ? Text::tr("after that, ") + text : text);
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

    bool followsOwnSide(Side side) const {
        const TaleSentence& last = m_writer.sentences().back();
        return last.topic == Topic::Moment && last.side == side &&
               (last.moments.back().kind == MomentKind::Fall || last.moments.back().kind == MomentKind::Arrival);
    }

    /// Whether the text would open with the same hero as the last sentence did.
    bool opensAlike(const QString& text, std::optional<HeroIx> hero) {
        if (!hero || !m_writer.cast().knows(*hero))
            return false;
        const QString name = m_writer.cast().hero(*hero).inSentence();
        const TaleSentence& last = m_writer.sentences().back();
        return last.topic == Topic::Moment && text.startsWith(name) && last.text.startsWith(name, Qt::CaseInsensitive);
    }

    QString toldWhole(const Episode& episode) {
        const Moment& moment = episode.back();
        QString clause = clauseOf(m_writer, episode);
        if (moment.risen.empty() || moment.kind == MomentKind::Fall)
            return clause;
        if (moment.risen.size() > 1)
            return fill(Text::tr("%1, though each later rose again"), clause);
        return fillClause(Text::tr("%1, though %2 later rose again"), clause, m_writer.cast().heroes(moment.risen));
    }

    /// The clause as it follows another in its sentence. It does not name the same hero again.
    QString continuation(const Moment& before, const Moment& moment, QString clause, bool isLast) {
        const bool isSameHero = doerOf(before) == doerOf(moment);
        if (const QString name = isSameHero ? m_writer.cast().hero(*doerOf(moment)).inSentence() + ' ' : QString();
            isSameHero && clause.startsWith(name))
            clause = (moment.round > before.round && !clause.contains(" later ") ? Text::tr("later ") : QString()) +
                     clause.mid(name.size());
        if (!isLast)
            return (isSameHero ? Text::tr(" and ") : QString(", ")) + clause;
        const bool isSetback =
            moment.kind == MomentKind::Fall && moment.risen.empty() && before.kind != MomentKind::Fall;
        return (isSetback ? Text::tr(", but ") : Text::tr(", and ")) + clause;
    }

    /// The words that say when it was, whose heroes they were, or that it went against what has just been said.
    QString leadInto(const Passage& passage) {
        const Moment& moment = passage.front().back();
        const int before = std::exchange(m_round, passage.back().back().round);
        const bool followsTide = std::exchange(m_followsTide, false);
        const bool isAgainstTide = followsTide && m_tides[m_told - 1].side != moment.side;
        if (moment.kind == MomentKind::Deed && m_writer.cast().knows(moment.who) &&
            (isAgainstTide || (!followsTide && !followsOwnSide(moment.side))))
            return m_writer.words(moment.side, Text::tr("on the side of {side}")) + ", ";
        if (isAgainstTide && m_tides[m_told - 1].isLead && (moment.kind <= MomentKind::DuelWon || isDefeat(moment)))
            return Text::tr("even so, ");
        if (followsTide || m_rounds < 2 || moment.round == before || passage.size() > 1 || passage.front().size() > 1 ||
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
    CourseWriter(writer).write(withMoments ? Editor(writer).choose() : std::vector<Passage>());
}

} // namespace warledger::tale
