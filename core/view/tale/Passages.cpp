#include "core/view/tale/Passages.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/tale/Phrases.h"

#include <algorithm>

namespace warledger::tale {
namespace {

using MomentKind = Moment::Kind;
using Standing = TaleFacts::Standing;

bool isAllDeeds(const Passage& passage) {
    return std::ranges::all_of(passage, [](const Episode& each) { return each.back().kind == MomentKind::Deed; });
}

std::vector<Passage> passagesOf(const std::vector<Episode>& episodes, std::size_t turn,
                                std::optional<std::size_t> lastBlow) {
    std::vector<Passage> byHero;
    for (const Episode& episode : episodes) {
        const std::optional<HeroIx> doer = episode.back().doer();
        const auto earlier = std::find_if(byHero.rbegin(), byHero.rend(), [&](const Passage& passage) {
            return doer && passage.back().back().doer() == doer;
        });
        Passage passage;
        // A deed can wait for the rest of its hero's story, as nothing else hangs on it.
        if (earlier != byHero.rend() && episode.back().entry != lastBlow && episode.back().risen.empty() &&
            episode.back().kind != MomentKind::DuelFatal &&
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
        if (m_lastBlow && !isChosen(*m_lastBlow))
            m_chosen.push_back({*m_lastBlow});
        take(std::clamp(5 - static_cast<int>(m_chosen.size()), 1, mostOfPcs),
             [this](const Moment& moment) { return isOfNewPc(moment); });
        const int room =
            (m_plot == Plot::Walkover || m_plot == Plot::Errand ? 2 : 3) - static_cast<int>(m_chosen.size()) * 2 / 3;
        if (m_plot == Plot::Reversal)
            take(std::min(room, 1), [this](const Moment& moment) { return moment.entry <= m_turn && serves(moment); });
        take(room - (m_plot == Plot::Reversal ? 1 : 0),
             [this](const Moment& moment) { return moment.entry > m_turn && serves(moment); });
        // What followed the start of a retreat must not seem to have caused it.
        take(1, [this](const Moment& moment) {
            const auto follows = [&moment](const Episode& told) { return told.back().entry > moment.entry; };
            return moment.isRetreat() && m_facts.winner() == foeOf(moment.side) &&
                   std::ranges::any_of(m_chosen, follows);
        });
        // With little else to tell, the loser's last show of courage leads up to the ending.
        if (m_chosen.size() < 2 && !m_lastBlow && (m_plot == Plot::Plain || m_plot == Plot::LastStand))
            take(1, [this](const Moment& moment) {
                return moment.kind == MomentKind::Stood && m_facts.winner() == foeOf(moment.side) &&
                       m_facts.sufferedBy(moment) > 0 && moment.round < m_facts.standings.back().round;
            });
        // Where a PC stood is worth a sentence only if nothing else is.
        if (m_chosen.empty() && m_plot != Plot::Errand)
            take(1, [this](const Moment& moment) { return moment.kind == MomentKind::Led && isPc(moment.who.hero); });
        sortStably(m_chosen, [this](const Episode& episode) { return orderOf(episode.back()); });
        // One captain's two victories would make too long a sentence.
        for (Episode& episode : m_chosen) {
            const auto isByTheSame = [&](const Episode& other) {
                return &other != &episode && other.back().isDefeat() && other.back().captain == episode.back().captain;
            };
            if (isLastBlow(episode.back()) && std::ranges::any_of(m_chosen, isByTheSame))
                episode.back().captain.reset();
        }
        return passagesOf(m_chosen, m_turn, m_lastBlow ? m_lastBlow->entry : std::optional<std::size_t>());
    }

private:
    bool isLastBlow(const Moment& moment) const { return m_lastBlow && moment.isSameAs(*m_lastBlow); }
    bool isChosen(const Moment& moment) const {
        return std::ranges::any_of(m_chosen, [&](const Episode& told) { return told.back().isSameAs(moment); });
    }
    bool isPc(std::optional<HeroIx> hero) const { return hero && m_facts.find(*hero)->pc; }
    bool isChief(HeroIx hero) const { return isPc(hero) || m_facts.sides[m_facts.find(hero)->side].leader == hero; }

    /// The table rolls a round's deeds after its wounds, but a deed is told before the falls that cut the round short.
    std::pair<std::size_t, bool> orderOf(const Moment& moment) const {
        for (const Moment& fall : m_facts.moments) {
            if (moment.kind == MomentKind::Deed && fall.kind == MomentKind::Fall && fall.round == moment.round &&
                fall.entry < moment.entry)
                return {fall.entry, false};
        }
        return {moment.entry, true};
    }

    bool mustBeTold(const Moment& moment) const {
        using enum Moment::Kind;
        if (moment.isTask())
            return m_plot != Plot::Errand;
        if (moment.isDefeat() && !m_facts.units[*moment.whom.unit].isMany && areNoSoldiers({moment.whomName}))
            return true;
        return moment.kind == Arrival || moment.kind == Own || moment.kind == Left || moment.kind == Breach ||
               (moment.kind == Fall && !moment.who.hero) || std::ranges::any_of(moment.fallen(), [&](HeroIx hero) {
                   const bool matters = isChief(hero) || m_facts.find(hero)->fate == HeroFate::Dead;
                   // The close tells of a PC who fell to nobody in particular, and rose again.
                   return (isPc(hero) && moment.kind != Fall) ||
                          (matters && std::ranges::count(moment.risen, hero) == 0);
               });
    }

    bool isOfNewPc(const Moment& moment) const {
        const std::optional<HeroIx> doer = moment.doer();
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
        const bool helpsWinner = moment.gainer() == winner;
        if (moment.kind == MomentKind::Stood) {
            const bool isTheStory =
                m_plot == Plot::LastStand
                    ? !helpsWinner
                    : helpsWinner && (m_plot == Plot::Reversal || m_plot == Plot::NearThing || m_plot == Plot::Upset);
            return isTheStory && m_chosen.size() < 3 && m_facts.sufferedBy(moment) >= 0.3;
        }
        const auto cameFirst = [&moment](const Moment& other) {
            return other.isRetreat() && other.entry < moment.entry;
        };
        if (weightOf(moment) < 3 ||
            (moment.kind == MomentKind::Deed && std::ranges::any_of(m_facts.moments, cameFirst)))
            return false;
        switch (m_plot) {
        case Plot::Reversal: return helpsWinner == (moment.entry > m_turn);
        case Plot::Upset:
        case Plot::LastStand: return !helpsWinner;
        case Plot::NearThing: return true;
        case Plot::Draw:
        case Plot::Errand:
            return m_facts.standings.empty() || m_facts.standings.back().ahead() != foeOf(moment.gainer());
        default: return helpsWinner;
        }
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
        case Felled:
        case DuelWon: return moment.risen.empty() || isPc(moment.who.hero) ? 8 : 0;
        case DuelDrawn: return isWholeStory(moment) ? 2 : 0;
        case DuelRefused: return isWholeStory(moment) && m_chosen.size() < 2 ? 4 : 0;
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
        if (!picked.isDefeat() || !picked.who.unit || !picked.what.isEmpty() || isLastBlow(picked) ||
            mustBeTold(picked))
            return {picked};
        Episode episode;
        for (const Moment& other : m_facts.moments) {
            const auto isAlike = [&](const Moment& one) { return one.whomName == other.whomName; };
            // Told as one, the two would put whatever came between them out of order.
            const auto comesBetween = [&](const Moment& one) {
                return one.entry > std::min(other.entry, picked.entry) &&
                       one.entry < std::max(other.entry, picked.entry) &&
                       (mustBeTold(one) || (!one.isDefeat() && isOfNewPc(one)));
            };
            if (other.kind == picked.kind && other.who == picked.who && !isLastBlow(other) && !mustBeTold(other) &&
                other.captain == picked.captain && other.what.isEmpty() &&
                (other.entry > m_turn) == (picked.entry > m_turn) && episode.size() < most &&
                std::ranges::none_of(episode, isAlike) && std::ranges::none_of(m_facts.moments, comesBetween))
                episode.push_back(other);
        }
        return episode.empty() ? Episode{picked} : episode;
    }

    bool repeats(const Moment& moment) const {
        return std::ranges::any_of(m_chosen, [&](const Episode& episode) {
            return std::ranges::any_of(episode, [&](const Moment& told) {
                if (isLastBlow(told))
                    return moment.isDefeat() && moment.entry >= told.entry;
                if (mustBeTold(moment) && moment.isDefeat())
                    return told.isSameAs(moment);
                if (told.isDefeat() && moment.isDefeat())
                    return told.side == moment.side &&
                           (!isPc(moment.doer()) || told.whoName == moment.whoName || told.whomName == moment.whomName);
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
                (moment.isTask() ? 9 : weightOf(moment)) + (isOfChief ? 1 : 0) + std::ssize(episodeOf(moment));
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
    const Moment* m_lastBlow = m_facts.lastBlow();
    std::size_t m_turn = 0; ///< in a reversal, the last entry after which the loser was ahead
    std::vector<Episode> m_chosen;
};

} // namespace

std::vector<Passage> choosePassages(const TaleWriter& writer) {
    return Editor(writer).choose();
}

} // namespace warledger::tale
