// The fighting: how the advantage moved, and the few moments that show it, in the order of events.

#include "core/base/Text.h"
#include "core/view/tale/MomentWords.h"
#include "core/view/tale/Passages.h"
#include "core/view/tale/Phrases.h"
#include "core/view/tale/Tides.h"

#include <algorithm>

namespace warledger::tale {
namespace {

using MomentKind = Moment::Kind;

QString onsetWordings(const TaleFacts& facts) {
    if (!facts.hasRoles())
        return Text::tr("the two lines closed|battle was joined|the armies crashed together|steel met steel");
    return facts.sides[foeOf(*facts.attacker())].walled ? Text::tr("the assault began|the assault went in")
                                                        : Text::tr("the attack went in|the attack began");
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
            catchUp(&moment);
            if (moment.isTask()) {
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
                         opensAlike(text, passage.front().back().doer()) ? Text::tr("after that, ") + text : text);
        }
        catchUp(nullptr);
    }

private:
    /// Tells the tides that come before the moment, or with none all that are left.
    void catchUp(const Moment* next) {
        const auto comesFirst = [&](const Tide& tide) {
            const std::vector<TaleFacts::Standing>& all = m_writer.facts().standings;
            const auto then = std::ranges::find(all, tide.after, &TaleFacts::Standing::entry);
            return !next || m_told == 0 || (then != all.end() && then->round < next->round);
        };
        for (; m_told < m_tides.size() && comesFirst(m_tides[m_told]); ++m_told) {
            const Tide& tide = m_tides[m_told];
            const bool followsSuccess =
                m_writer.sentences().back().gainer() == tide.side && !tide.afterSuccess.isEmpty();
            const bool followsSetback =
                m_writer.sentences().back().gainer() == foeOf(tide.side) && tide.isLead && tide.afterSuccess.isEmpty();
            const QString clause = (followsSetback ? Text::tr("but ") : QString()) +
                                   m_writer.words(tide.side, followsSuccess ? tide.afterSuccess : tide.wordings);
            m_writer.add({Topic::Tide, tide.side, tide.round},
                         m_told == 0 && !tide.standsAlone
                             ? fill(Text::tr("%1, and %2"), m_writer.choose(onsetWordings(m_writer.facts())), clause)
                             : clause);
            m_followsTide = true;
        }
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
        if (moment.kind != MomentKind::DuelFatal)
            return fill(Text::tr("%1, though the wound was not mortal"), clause);
        if (moment.risen.size() > 1)
            return fill(Text::tr("%1, though each later rose again"), clause);
        return fillClause(Text::tr("%1, though %2 later rose again"), clause, m_writer.cast().heroes(moment.risen));
    }

    /// The clause as it follows another in its sentence. It does not name the same hero again.
    QString continuation(const Moment& before, const Moment& moment, QString clause, bool isLast) {
        const bool isSameHero = before.doer() == moment.doer();
        if (const QString name = isSameHero ? m_writer.cast().hero(*moment.doer()).inSentence() + ' ' : QString();
            isSameHero && clause.startsWith(name))
            clause = (moment.round > before.round && !clause.contains(" later ") ? Text::tr("later ") : QString()) +
                     clause.mid(name.size());
        if (isSameHero && before.kind == MomentKind::DuelWon && moment.kind == MomentKind::DuelWon)
            clause.replace(Text::tr(" in single combat"), Text::tr(" as well"));
        if (!isLast)
            return (isSameHero ? Text::tr(" and ") : QString(", ")) + clause;
        const bool isSetback =
            moment.kind == MomentKind::Fall && moment.risen.empty() && before.kind != MomentKind::Fall;
        return (isSetback ? Text::tr(", but ") : Text::tr(", and ")) + clause;
    }

    /// The words that tie the passage to the sentence before it.
    QString leadInto(const Passage& passage) {
        const int before = std::exchange(m_round, passage.back().back().round);
        const Tide* tide = std::exchange(m_followsTide, false) ? &m_tides[m_told - 1] : nullptr;
        if (tide && passage.back().back().round < tide->since)
            return Text::tr("early on, ");
        if (const std::optional<QString> link = linkInto(passage.front().back(), tide && tide->isLead ? tide : nullptr))
            return *link;
        return tide || passage.size() > 1 || passage.front().size() > 1 ? QString()
                                                                        : timeOf(passage.front().back(), before);
    }

    /// For a moment that ends the battle, belongs to a retreat, or goes against what has just been said.
    std::optional<QString> linkInto(const Moment& moment, const Tide* lead) {
        const TaleSentence& last = m_writer.sentences().back();
        const bool wasDoingWell = last.gainer() == moment.side || (lead && lead->side == moment.side);
        if (const Moment* lastBlow = m_writer.facts().lastBlow(); lastBlow && moment.isSameAs(*lastBlow))
            return last.gainer() == foeOf(moment.side) ? Text::tr("but then ")
                   : m_rounds >= 5                     ? Text::tr("finally ")
                                                       : Text::tr("then ");
        if (moment.isRetreat())
            return wasDoingWell ? m_writer.choose(concessions()) : QString();
        if (!last.moments.empty() && last.moments.back().isRetreat())
            return moment.kind == MomentKind::Arrival ? QString()
                   : moment.side == last.side         ? Text::tr("in the retreat, ")
                   : moment.fallen().empty()          ? Text::tr("before the end, ")
                                                      : Text::tr("in the pursuit, ");
        if (lead && lead->side != moment.side && m_writer.facts().plot() != Plot::Reversal &&
            (moment.kind <= MomentKind::DuelFatal || moment.isDefeat()))
            return m_writer.words(moment.side, Text::tr("there was fight in {side} yet|{side} hit back"),
                                  {{"side", [&] { return m_writer.cast().side(moment.side); }}}) +
                   ": ";
        if (moment.kind == MomentKind::Fall && moment.risen.empty() && wasDoingWell)
            return lead ? Text::tr("but it did not all go one way: ") : Text::tr("but ");
        if ((moment.kind == MomentKind::Deed || (!moment.fallen().empty() && moment.kind != MomentKind::Fall)) &&
            last.gainer() == foeOf(moment.side) && last.side != moment.side)
            return m_writer.choose(Text::tr("on the other side, |"));
        return std::nullopt;
    }

    /// `before` is the round of the last passage, or 0.
    QString timeOf(const Moment& moment, int before) {
        if (m_rounds < 2 || moment.round == before || moment.kind == MomentKind::Led ||
            moment.kind == MomentKind::Stood || !moment.wordings.isEmpty())
            return {};
        if (moment.round == 1)
            return m_writer.choose(Text::tr("early on, |in the first rush, "));
        if (moment.round >= m_rounds && !m_writer.facts().lastBlow() && !std::exchange(m_saidLate, true))
            return m_writer.choose(Text::tr("near the end, |late in the fight, "));
        return before > 0 && !m_saidLate && !std::exchange(m_saidLater, true) ? Text::tr("as the fight wore on, ")
                                                                              : QString();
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
    CourseWriter(writer).write(withMoments ? choosePassages(writer) : std::vector<Passage>());
}

} // namespace warledger::tale
