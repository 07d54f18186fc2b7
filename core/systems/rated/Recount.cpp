// The moments that a rated battle gives to its tale.
#include "core/systems/rated/View.h"
#include "core/view/tale/TaleRecorder.h"
#include <span>

namespace warledger::rated {
namespace {

/// Empty for one that makes no story.
QString settingOf(Circumstance circumstance) {
    using enum Circumstance;
    switch (circumstance) {
    case FoeOnMarch:
        return Text::tr("{side} caught {foe} on the march.|{foe} had no time to get out of marching order.");
    case AllyRouted: return Text::tr("{side} had already seen an ally put to flight, and was shaken by it.");
    case NightSight: return Text::tr("It was night, but {side} could see in the dark.");
    case HigherGround: return Text::tr("{side} had the higher ground.|{foe} would have to fight uphill.");
    case OwnGround: return Text::tr("It was just the kind of country that {side} knew best.");
    case Woodcraft: return Text::tr("The ground was wooded, which suited {side}.");
    case MountsHampered: return Text::tr("The ground hampered the riders of {side}.");
    case Mire: return Text::tr("{side} had to wade through mire to fight at all.");
    case SnowOrSand: return Text::tr("{side} would have to fight on ground that slid away underfoot.");
    case Defile: return Text::tr("{side} held a narrow way.|{foe} could reach {side} only by a single narrow way.");
    case DeepWater: return Text::tr("{foe} had deep water to cross.|Deep water lay between {foe} and {side}.");
    default: return {};
    }
}

/// Whether it helps to explain how the battle ended, and has somebody to bear on.
bool isPartOfStory(const TaleRecorder& recorder, Side side, Circumstance circumstance) {
    using enum Circumstance;
    const Battle& battle = recorder.battle();
    bool hasRiders = false;
    for (TroopIx line; line < battle.forces().troops.size(); ++line) {
        const BattleTroop& troop = battle.forces().troops[line];
        hasRiders = hasRiders ||
                    (troop.side == side && troop.stats.kind == UnitKind::Cavalry && !recorder.secrets().hides(line));
    }
    const bool hinders = circumstance == AllyRouted || circumstance == MountsHampered || circumstance == Mire ||
                         circumstance == SnowOrSand;
    return !has(battle.setup().sides[foeOf(side)].options.get<RatedSide>().circumstances, circumstance) &&
           winnerOf(battle.progress().fates) != (hinders ? side : foeOf(side)) &&
           (circumstance != MountsHampered || hasRiders);
}

QString wordingsOf(Exploit exploit) {
    return pick(
        exploit,
        {Text::tr("Thanks to {party}, who had got hold of the enemy’s plan, {side} knew what was coming."),
         Text::tr("Thanks to {party}, who had scouted the enemy from end to end, {side} knew just what {it} faced."),
         Text::tr("{party} had spied on the enemy for {side}, and the army went into battle forewarned."),
         Text::tr("{party} had gone scouting for {side}, but had been fed false news, and the army went into battle "
                  "misled."),
         Text::tr("{party} had laid an ambush, and {foe} marched straight into it."),
         Text::tr("{party} had crept up on the camp of {foe} and silenced the sentries."),
         Text::tr("Before the battle had fairly begun, {party} put {foeLeader} out of the fight."),
         Text::tr("Before the battle had fairly begun, {party} put an officer of {foe} out of the fight."),
         Text::tr("{leader} risked everything on a daring feat in front of the whole army, and brought it off."),
         Text::tr("{leader} risked everything on a daring feat, but failed in front of the whole army."),
         Text::tr("{champion} took a desperate risk for all to see, and the sight put heart into {side}."),
         Text::tr("{champion} tried to put heart into {side} with a daring feat, but failed.")});
}

QString clauseOf(Tactic tactic, const QString& side) {
    return fill(pick(tactic, {Text::tr("%1 threw everything into a headlong charge"),
                              Text::tr("%1 went straight to the attack"),
                              Text::tr("%1 stretched out to turn the flanks"), Text::tr("%1 laid a trap"),
                              Text::tr("%1 stood fast and waited"), Text::tr("%1 tried to slip away")}),
                side);
}

/// {side} is the one whose tactic is told last.
QString wordingsOf(const event::TacticsMet& met, Side side) {
    const Side foe = foeOf(side);
    const QString both = met.tactics[side] == met.tactics[foe]
                             ? clauseOf(met.tactics[side], Text::tr("both sides"))
                             : fill(Text::tr("%1, while %2"), clauseOf(met.tactics[foe], "{foe}"),
                                    clauseOf(met.tactics[side], "{side}"));
    if (!met.clashes)
        return fill(Text::tr("%1, and not a blow was struck."), both);
    if (met.tactics[side] == Tactic::Withdraw)
        return Text::tr("{side} tried to slip away, but was caught and had to turn and fight.");
    if ((*met.clashes)[side].toRoll > (*met.clashes)[foe].toRoll)
        return fill(Text::tr("%1, but {side} had the answer to that: %2."), clauseOf(met.tactics[foe], "{foe}"),
                    clauseOf(met.tactics[side], "{it}"));
    return both + '.';
}

/// By the row of the table, which the losses show to anybody, and by the margin only where that is no secret.
QString wordingsOf(const event::MarginRead& read, PerSide<bool> hadTheEdge, bool showsMargin) {
    const Lot& won = read.lots[read.winner];
    const Lot& lost = read.lots[foeOf(read.winner)];
    if (hadTheEdge[read.winner] && !hadTheEdge[foeOf(read.winner)] && lost.move != Move::Routs)
        return Text::tr("With that advantage, {side} had the better of the fighting.|{side} pressed the advantage "
                        "home, and {foe} began to weaken.");
    if (hadTheEdge[foeOf(read.winner)] && !hadTheEdge[read.winner])
        return Text::tr("Even so, when the armies met, {side} had the better of it.");
    if (showsMargin && read.margin <= 10)
        return Text::tr(
            "The day hung in the balance, and might have gone either way, but it was {foe} that began to weaken.");
    if (lost.move == Move::Routs)
        return Text::tr(
            "When the armies met, {side} drove clean through the enemy’s line.|The armies crashed together, "
            "and nothing could stand before {side}.");
    // Tactics and shelter change the losses, so the row does not say how near a thing it was.
    if (won.percent >= 20)
        return Text::tr(
            "The fighting was bloody, and {foe} had the worst of it.|It was savage work, and {foe} weakened first.");
    return won.percent > 0 ? Text::tr("Blow was traded for blow, and {foe} began to weaken.|When the armies came to "
                                      "grips, {side} had the better of it.")
                           : Text::tr("When the armies came to grips, {side} had much the better of it.|From the first "
                                      "blow, {side} had the upper hand.");
}

/// The tale has said that one side came against the other's homes or stronghold, which these tactics would belie.
bool beliesAttack(const Battle& battle, const event::TacticsMet& met) {
    return met.clashes && std::ranges::any_of(bothSides, [&](Side side) {
               const auto& foe = battle.setup().sides[foeOf(side)].options.get<RatedSide>();
               return met.tactics[side] >= Tactic::Trap &&
                      (foe.besieged || has(foe.circumstances, Circumstance::Stronghold) ||
                       has(foe.circumstances, Circumstance::Homeland));
           });
}

/// The side that tried to get away, or else the winner.
Side toldLast(const Battle& battle, const event::TacticsMet& met) {
    const Side winner = winnerOf(battle.progress().fates).value_or(SecondSide);
    return met.tactics[foeOf(winner)] == Tactic::Withdraw ? foeOf(winner) : winner;
}

void note(TaleRecorder& recorder, Moment::Kind kind, Side side, const QString& wordings) {
    if (!wordings.isEmpty())
        recorder.note({.kind = kind, .side = side, .wordings = wordings});
}

/// Returns whether they are told.
bool noteExploits(TaleRecorder& recorder, const event::ExploitsDone& done) {
    constexpr std::size_t most = 2;
    const auto same = [&](const event::ExploitsDone& later) { return later.side == done.side; };
    if (!recorder.secrets().showsStatistics(done.side) ||
        recorder.battle().isRevised<event::ExploitsDone>(recorder.position(), same))
        return false;
    const auto isStandoff = [](const Entry* entry) {
        const auto* met = entry->find<event::TacticsMet>();
        return met && !met->clashes;
    };
    const bool isIdle = std::ranges::any_of(recorder.battle().entries(), isStandoff);
    for (const Exploit one : std::span(done.exploits).last(std::min(most, done.exploits.size())))
        note(recorder, one < Exploit::Ambush ? Moment::Kind::Setting : Moment::Kind::Own, done.side,
             isIdle && one == Exploit::Ambush ? Text::tr("{party} had laid an ambush, but it was never sprung.")
                                              : wordingsOf(one));
    return true;
}

} // namespace

void RatedView::recount(TaleRecorder& recorder) const {
    using enum Moment::Kind;
    const Battle& battle = recorder.battle();
    for (const Side side : bothSides) {
        const auto& own = battle.setup().sides[side].options.get<RatedSide>();
        recorder.defends(side, has(own.circumstances, Circumstance::Stronghold) || own.besieged,
                         has(own.circumstances, Circumstance::Homeland));
        for (const Circumstance circumstance : own.circumstances)
            note(recorder, Setting, side,
                 recorder.secrets().showsStatistics(side) && isPartOfStory(recorder, side, circumstance)
                     ? settingOf(circumstance)
                     : QString());
    }
    PerSide<bool> hadTheEdge{};
    recorder.read([&](const Entry& /*entry*/, const Event& event) {
        if (const auto* done = event.as<event::ExploitsDone>())
            hadTheEdge[done->side] = noteExploits(recorder, *done) && done->bonus.total > 0;
        if (const auto* met = event.as<event::TacticsMet>()) {
            // What the PCs did is the better story, and a tactic would come between it and its effect.
            if (!met->clashes || (!beliesAttack(battle, *met) && hadTheEdge == PerSide<bool>{}))
                note(recorder, Own, toldLast(battle, *met), wordingsOf(*met, toldLast(battle, *met)));
            if (!met->clashes)
                recorder.noBlows();
        }
        if (event.is<event::TotalsTied>() && !battle.isRevised<event::TotalsTied>(recorder.position()))
            note(
                recorder, Own, FirstSide,
                Text::tr("For a long while neither side could move the other.|At first the two were exactly matched."));
        if (const auto* read = event.as<event::MarginRead>())
            note(recorder, Own, read->winner,
                 wordingsOf(*read, hadTheEdge,
                            recorder.secrets().showsWorking(FirstSide) && recorder.secrets().showsWorking(SecondSide)));
        if (const auto* mercy = event.as<event::MercyShown>();
            mercy && mercy->shown && !battle.isRevised<event::MercyShown>(recorder.position()))
            note(recorder, BattleConsequences, mercy->by,
                 Text::tr("When it was over, {side} showed mercy to the beaten foe."));
    });
}

} // namespace warledger::rated
