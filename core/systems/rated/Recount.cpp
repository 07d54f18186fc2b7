#include "core/systems/rated/Recount.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/systems/rated/Events.h"
#include "core/view/tale/TaleRecorder.h"

namespace warledger::rated {
namespace {

/// Empty for one that makes no story.
QString settingOf(Circumstance circumstance) {
    using enum Circumstance;
    switch (circumstance) {
    case FoeOnMarch:
        return Text::tr("{side} caught {foe} on the march.|{foe} had no time to get out of marching order.");
    case AllyRouted: return Text::tr("{side} had already seen an ally put to flight.");
    case NightSight: return Text::tr("It was fought in the dark, and the dark hid nothing from {side}.");
    case HigherGround: return Text::tr("{side} had the higher ground.|{foe} would have to fight uphill.");
    case OwnGround: return Text::tr("It was just such country as {side} knew best.");
    case Woodcraft: return Text::tr("They met among trees, and the trees favoured {side}.");
    case MountsHampered: return Text::tr("It was no ground for the riders of {side}.");
    case Mire: return Text::tr("{side} had to wade through mire to fight at all.");
    case SnowOrSand: return Text::tr("The footing gave way under {side} at every step.");
    case Defile: return Text::tr("{side} held a narrow way.|{foe} could come at {side} by one narrow way only.");
    case DeepWater: return Text::tr("{foe} had deep water to cross.|Deep water lay between {foe} and {side}.");
    default: return {};
    }
}

QString wordingsOf(Exploit exploit) {
    return pick(exploit,
                {Text::tr("{side} knew the enemy's plan beforehand.|The plans of {foe} had found their way to {side}."),
                 Text::tr("Scouts had told {side} all that there was to know.|{side} had scouted the enemy well."),
                 Text::tr("Scouts had brought {side} some word of the enemy."),
                 Text::tr("{side} went in on false news.|What {side} had been told of the enemy was wrong."),
                 Text::tr("{side} struck from ambush.|{foe} walked into an ambush."),
                 Text::tr("The sentries of {foe} had been silenced, and gave no warning."),
                 Text::tr("{foe} had been robbed of a general before it began."),
                 Text::tr("One of the officers of {foe} had been put out of the way."),
                 Text::tr("The leader of {side} did a great deed in the sight of all."),
                 Text::tr("The leader of {side} tried for a great deed, and failed."),
                 Text::tr("A champion of {side} did a deed that put heart into the rest."),
                 Text::tr("A champion of {side} dared much, and it came to nothing.")});
}

QString clauseOf(Tactic tactic, const QString& side) {
    return fill(pick(tactic, {Text::tr("%1 came on headlong"), Text::tr("%1 went forward to the attack"),
                              Text::tr("%1 reached out for the flanks"), Text::tr("%1 laid a trap"),
                              Text::tr("%1 stood and waited"), Text::tr("%1 tried to slip away")}),
                side);
}

QString wordingsOf(const event::TacticsMet& met) {
    const QString both = met.tactics[FirstSide] == met.tactics[SecondSide]
                             ? clauseOf(met.tactics[FirstSide], Text::tr("both sides"))
                             : fill(Text::tr("%1, while %2"), clauseOf(met.tactics[FirstSide], "{side}"),
                                    clauseOf(met.tactics[SecondSide], "{foe}"));
    return fill(met.clashes ? Text::tr("%1.|When the time came, %1.") : Text::tr("%1, and so not a blow was struck."),
                both);
}

/// By the row of the table, which the losses show to anybody, and not by the margin, which may be a secret.
QString wordingsOf(const event::MarginRead& read) {
    const Lot& won = read.lots[read.winner];
    const Lot& lost = read.lots[foeOf(read.winner)];
    if (lost.move == Move::Routs)
        return Text::tr("When the lines met, {side} went through {foe} like a flood.|It was hardly a contest, so far "
                        "did {side} outfight {foe}.|"
                        "Nothing that {foe} tried could stop {side}.");
    if (won.move == Move::Retreats)
        return Text::tr("The two sides mauled each other until both had to draw breath, and {foe} had the worse of it.|"
                        "It was a bloody, grinding business, and {side} had only a little the better of it.");
    if (won.move == Move::Advances || lost.distance > 0)
        return Text::tr("{side} had much the better of the fighting.|The weight of {side} told, and {foe} felt it all "
                        "along the line.|"
                        "Once the lines met, the fight ran hard against {foe}.");
    return Text::tr(
        "It was a near thing, but {side} had the edge.|There was little between them, and that little favoured {side}.|"
        "{foe} came close, but {side} fought a shade the better.");
}

class Witness {
public:
    explicit Witness(TaleRecorder& recorder) : m_recorder(recorder) {}

    void hear(const Entry& entry, const Event& event) {
        m_entry = &entry;
        event.visit(OwnEvents(), [this](const auto& fact) { this->see(fact); });
    }

private:
    using Told = Moment::Kind;

    void see(const event::ForceRated& rated) {
        if (std::exchange(m_placed[rated.side], true))
            return;
        const auto& own = m_recorder.battle().setup().sides[rated.side].options.get<RatedSide>();
        const auto is = [&own](Circumstance circumstance) { return has(own.circumstances, circumstance); };
        m_recorder.defends(rated.side, is(Circumstance::Stronghold) || own.besieged, is(Circumstance::Homeland));
        if (!m_recorder.secrets().showsStatistics(rated.side))
            return;
        for (const Circumstance circumstance : own.circumstances)
            note(Told::Setting, rated.side, settingOf(circumstance));
    }
    void see(const event::ExploitsDone& done) {
        constexpr std::size_t most = 2;
        if (!m_recorder.secrets().showsStatistics(done.side) ||
            isRevised<event::ExploitsDone>([&](const auto& later) { return later.side == done.side; }))
            return;
        for (std::size_t i = done.exploits.size() - std::min(most, done.exploits.size()); i < done.exploits.size(); ++i)
            note(done.exploits[i] < Exploit::Ambush ? Told::Setting : Told::Own, done.side,
                 wordingsOf(done.exploits[i]));
    }
    void see(const event::TacticsMet& met) { note(Told::Own, FirstSide, wordingsOf(met)); }
    void see(const event::TotalsTied& /*tied*/) {
        if (!isRevised<event::TotalsTied>([](const auto& /*later*/) { return true; }))
            note(
                Told::Own, FirstSide,
                Text::tr("For a long while neither side could move the other.|At first the two were exactly matched."));
    }
    void see(const event::MarginRead& read) { note(Told::Own, read.winner, wordingsOf(read)); }
    void see(const event::MercyShown& mercy) {
        if (mercy.shown && !isRevised<event::MercyShown>([](const auto& /*later*/) { return true; }))
            note(Told::BattleConsequences, mercy.by,
                 Text::tr(
                     "{side} showed mercy, and many lived who might have died.|{side} held back from the slaughter."));
    }
    template <class Other>
    void see(const Other& /*event*/) {}

    /// What the GM ticks and unticks is told as it stands in the end.
    template <class Fact, class Same>
    bool isRevised(const Same& same) const {
        const std::vector<const Entry*>& entries = m_recorder.battle().entries();
        return std::any_of(std::ranges::find(entries, m_entry) + 1, entries.end(), [&](const Entry* later) {
            const Fact* fact = later->find<Fact>();
            return fact && same(*fact);
        });
    }
    void note(Told kind, Side side, const QString& wordings) {
        if (!wordings.isEmpty())
            m_recorder.note({.kind = kind, .side = side, .wordings = wordings});
    }

    TaleRecorder& m_recorder;
    const Entry* m_entry = nullptr;
    PerSide<bool> m_placed{};
};

} // namespace

void recount(TaleRecorder& recorder) {
    Witness witness(recorder);
    recorder.read([&witness](const Entry& entry, const Event& event) { witness.hear(entry, event); });
}

} // namespace warledger::rated
