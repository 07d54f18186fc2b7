#include "core/systems/rated/Wording.h"

#include "core/battle/Muster.h"

#include <QRegularExpression>

namespace warledger::rated {
namespace {

QString sourceOf(Reason reason, const BattleSetup& setup, const Forces& forces, Side side) {
    const auto& own = setup.sides[side].options.get<RatedSide>();
    const auto headcount = static_cast<double>(std::max<Count>(1, forces.headcount(side)));
    const auto percent = [&](Count some) {
        return twoPlaces(std::max(0.01, 100 * static_cast<double>(some) / headcount)) + '%';
    };
    for (const Trait trait : allOf<Trait>()) {
        if (reason == reasonOf(trait))
            return percent(countWith(forces, side, trait));
    }
    switch (reason) {
    case RatedReason::Champions: return fill(Text::tr("%1 of the force"), percent(own.past.champions));
    case RatedReason::Monsters:
        return fill(Text::tr("%1 of the force"), percent(countWith(forces, side, Trait::Special)));
    case RatedReason::Officers: return fill("%1 × %2", rulesOf(setup).officerPoints, own.drill.officerLevel);
    case RatedReason::TroopHd:
        return fill("%1 × %2", rulesOf(setup).hdPoints, own.meanHd.value_or(meanHdOf(forces, side)));
    case RatedReason::Weapons: return label(own.drill.weapons);
    default: return {};
    }
}

} // namespace

QString label(ForceClass forceClass) {
    return pick(forceClass, {Text::tr("untrained"), Text::tr("poor"), Text::tr("below average"), Text::tr("fair"),
                             Text::tr("average"), Text::tr("good"), Text::tr("excellent"), Text::tr("elite")});
}

QString label(Weapons weapons) {
    return pick(weapons, {Text::tr("ordinary"), Text::tr("good"), Text::tr("excellent")});
}

QString label(Trait trait) {
    return pick(trait, {Text::tr("mounted"), Text::tr("missiles"), Text::tr("long range"), Text::tr("magical"),
                        Text::tr("casters"), Text::tr("flying"), Text::tr("swift"), Text::tr("special")});
}

QString label(Circumstance circumstance) {
    return pick(circumstance,
                {Text::tr("in its homeland"),   Text::tr("has beaten this foe"),    Text::tr("foe on the march"),
                 Text::tr("an ally routed"),    Text::tr("favourable setting"),     Text::tr("unfavourable setting"),
                 Text::tr("sees in the night"), Text::tr("higher ground"),          Text::tr("its own kind of ground"),
                 Text::tr("elves in woods"),    Text::tr("mounts hampered"),        Text::tr("in a mire"),
                 Text::tr("in snow or sand"),   Text::tr("holding its ground"),     Text::tr("a defile or bridge"),
                 Text::tr("behind deep water"), Text::tr("rough ground or a wall"), Text::tr("a stronghold"),
                 Text::tr("immune to the foe"), Text::tr("partly immune")});
}

QString label(Group group) {
    return pick(group, {Text::tr("morale"), Text::tr("environment"), Text::tr("ground"), Text::tr("defence"),
                        Text::tr("immunity")});
}

QString label(Exploit exploit) {
    return pick(exploit, {Text::tr("enemy's plan known"), Text::tr("thorough scouting"), Text::tr("some scouting"),
                          Text::tr("misled"), Text::tr("an ambush"), Text::tr("camp's guards silenced"),
                          Text::tr("enemy general removed"), Text::tr("an enemy officer removed"),
                          Text::tr("PC general's deed"), Text::tr("PC general's deed failed"),
                          Text::tr("PC champion's deed"), Text::tr("PC champion's deed failed")});
}

QString label(Fatigue fatigue) {
    return pick(fatigue, {Text::tr("fresh"), Text::tr("moderately fatigued"), Text::tr("seriously fatigued")});
}

QString label(Tactic tactic) {
    return pick(tactic, {Text::tr("overrun"), Text::tr("attack"), Text::tr("envelop"), Text::tr("trap"),
                         Text::tr("hold"), Text::tr("withdraw")});
}

QString explanation(Circumstance circumstance) {
    switch (circumstance) {
    case Circumstance::Favourable:
        return Text::tr("The climate or the place suits this force far better than its foe.");
    case Circumstance::Unfavourable: return Text::tr("The climate or the place is much against this force.");
    case Circumstance::NightSight: return Text::tr("It is night, and the whole force sees in the dark.");
    case Circumstance::OwnGround: return Text::tr("Dwarves in hills, or halflings in fields or woods.");
    case Circumstance::MountsHampered: return Text::tr("Mounted troops in mountains, woods or a stronghold.");
    case Circumstance::Mire:
    case Circumstance::SnowOrSand: return Text::tr("Not for those who are native to it.");
    case Circumstance::DeepWater: return Text::tr("The foe must cross it.");
    case Circumstance::Immune: return Text::tr("None of the foe's attacks can harm it.");
    case Circumstance::PartlyImmune:
        return Text::tr("1% of the force is immune, or it is immune to 80% of the attacks.");
    default: return {};
    }
}

QString traitsText(const std::vector<Trait>& traits) {
    QStringList words;
    for (const Trait trait : traits)
        words << label(trait);
    return words.join(", ");
}

Result<std::vector<Trait>> readTraits(const QString& text) {
    static const QRegularExpression longRange("long[ -]?range\\w*", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression separator("[\\s,;/+]+");
    std::vector<Trait> traits;
    for (const QString& word :
         QString(text).replace(longRange, "long").toLower().split(separator, Qt::SkipEmptyParts)) {
        if (word == Text::tr("none") || word == Text::tr("and"))
            continue;
        std::vector<Trait> fitting = allOf<Trait>();
        std::erase_if(fitting, [&](Trait trait) { return !label(trait).startsWith(word); });
        if (fitting.size() != 1)
            return fail(fill(Text::tr("“%1” is not one of the traits: %2, or none."), word.left(40),
                             traitsText(allOf<Trait>())));
        if (!has(traits, fitting.front()))
            traits.push_back(fitting.front());
    }
    std::ranges::sort(traits);
    return traits;
}

QString shareText(int share) {
    return Decimal::fromScaled(share * Decimal::scale * 100 / wholeShare).toString() + '%';
}

QString fractionText(int percent) {
    return percent == 50 ? Text::tr("half") : fill("%1%", percent);
}

QString countedDice(Dice dice) {
    return fill("%1d%2", dice.count, dice.sides);
}

QString clashText(const Clash& clash, bool inBrief) {
    QStringList parts;
    if (clash.toRoll != 0)
        parts << signedText(clash.toRoll);
    if (clash.toLosses != 0)
        parts << fill(inBrief ? "%1%" : Text::tr("%1% losses"), signedText(clash.toLosses));
    return parts.join(", ");
}

QString moveText(const Lot& lot, bool past) {
    const QString hexes = counted(lot.distance, Text::tr("1 hex"), Text::tr("%1 hexes"));
    const QString retreats = past ? Text::tr("retreated") : Text::tr("retreats");
    switch (lot.move) {
    case Move::Holds: return past ? Text::tr("held the field") : Text::tr("holds the field");
    case Move::Advances: return fill(past ? Text::tr("could advance %1") : Text::tr("may advance %1"), hexes);
    case Move::Retreats: return lot.distance > 0 ? fill("%1 %2", retreats, hexes) : retreats;
    case Move::Routs: return past ? Text::tr("fled in rout") : Text::tr("routs");
    }
    return {};
}

QString moveText(const State& state, Side side, bool past) {
    if (!state.verdict)
        return {};
    const SideState& own = state.sides[side];
    const Lot& lot = state.verdict->lots[side];
    if (lossOf(own.rating.headcount, own.share) == own.rating.headcount)
        return past ? Text::tr("perished") : Text::tr("is destroyed");
    if (own.rating.besieged && lot.move >= Move::Retreats)
        return past ? Text::tr("held the walls") : Text::tr("holds its walls");
    // One row of the table has both sides retreat. The field is still the winner's, with the wounded who lie on it.
    if (side == state.verdict->winner && lot.move >= Move::Retreats)
        return past ? Text::tr("held the field, to fall back once the foe had gone")
                    : Text::tr("holds the field, to fall back once the foe has gone");
    return moveText(lot, past);
}

QString lotText(const State& state, Side side, const QString& loss, Fatigue fatigue) {
    QStringList parts{state.sides[side].share > 0 ? fill(Text::tr("loses %1"), loss) : Text::tr("loses nobody")};
    if (fatigue != Fatigue::None && state.sides[side].share < wholeShare)
        parts << fill(Text::tr("is %1"), label(fatigue));
    return listed(parts << moveText(state, side));
}

QString marginsText(const MarginRow& row, const RatedRules& rules) {
    const auto next = std::ranges::upper_bound(rules.margins, row.from, {}, &MarginRow::from);
    const int from = row == rules.margins.front() ? 1 : row.from;
    if (next == rules.margins.end())
        return fill(Text::tr("%1 up"), from);
    return next->from == from + 1 ? toText(from) : fill("%1–%2", from, next->from - 1);
}

QString shareWorking(const State& state, Side side) {
    const SideState& own = state.sides[side];
    if (own.overruled || !state.verdict)
        return fill(Text::tr("%1, by the GM's word,"), shareText(own.share));
    const int percent = state.verdict->lots[side].percent;
    const int points = own.clash.toLosses;
    const bool spared = state.mercy && side != state.verdict->winner;
    if (points == 0 && !own.rating.besieged && !spared)
        return shareText(own.share);
    QString text = fill(Text::tr("%1% by the table"), percent);
    if (points != 0) {
        const bool isClamped = percent + points < 0 || percent + points > 100;
        text =
            fill(isClamped ? Text::tr("%1 %2 %3 for tactics, kept within 0 and 100") : Text::tr("%1 %2 %3 for tactics"),
                 text, signedText(points).first(1), std::abs(points));
        if (own.rating.besieged || spared)
            text = '(' + text + ')';
    }
    const auto times = [](int part) { return part == 50 ? QString("÷ 2") : fill("× %1%", part); };
    if (own.rating.besieged)
        text = fill(Text::tr("%1 %2 for the walls"), text, times(state.rules->garrisonLosses));
    if (spared)
        text = fill(Text::tr("%1 %2 for mercy"), text, times(state.rules->mercyLosses));
    const int factor =
        (own.rating.besieged ? state.rules->garrisonLosses : 100) * (spared ? state.rules->mercyLosses : 100);
    const bool isExact = std::clamp(percent + points, 0, 100) * factor % (100 * 100 * 100 / wholeShare) == 0;
    return fill(isExact ? "%1 = %2" : "%1 ≈ %2", text, shareText(own.share));
}

std::vector<SumLine> workingOf(const Itemised& sum, const BattleSetup& setup, const Forces& forces, Side side) {
    std::vector<SumLine> figures = linesOf(sum);
    for (std::size_t line = 0; line < figures.size(); ++line) {
        if (const QString source = sourceOf(sum.terms[line].reason, setup, forces, side); !source.isEmpty())
            figures[line].label = fill("%1 (%2)", figures[line].label, source);
    }
    return figures;
}

} // namespace warledger::rated
