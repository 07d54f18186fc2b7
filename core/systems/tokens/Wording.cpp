#include "core/systems/tokens/Wording.h"

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Figures.h"
#include "core/view/Words.h"

namespace warledger {
namespace {

/// "11+ for +1", "any roll for +1", or nothing where the die cannot show it.
QString band(int least, const Dice& dice, const QString& reward) {
    if (least > dice.highest())
        return {};
    return least <= dice.lowest() ? fill(Text::tr("any roll for %1"), reward)
                                  : fill(Text::tr("%1+ for %2"), least, reward);
}

} // namespace

QString engagementEffect(Engagement level, const TokenRules& rules) {
    const EngagementLevel& own = rules.level(level);
    const QString dice = fill("%1d%2", std::abs(own.damageDice), rules.damageDie.sides);
    const QString damage =
        own.damageDice == 0 ? Text::tr("normal damage")
                            : fill(own.damageDice > 0 ? Text::tr("%1 more damage") : Text::tr("%1 less damage"), dice);
    const int lowest = rules.duelDice.lowest();
    const QString duels = own.duelOn == 0
                              ? Text::tr("no duels")
                              : fill(Text::tr("duel on %1"),
                                     own.duelOn > lowest ? fill("%1–%2", lowest, own.duelOn) : toText(own.duelOn));
    return fill(Text::tr("%1 to attack, %2, %3"), signedText(own.attack), damage, duels);
}

QString totalsText(const AttackBand& band, const TokenRules& rules) {
    const auto next = std::ranges::upper_bound(rules.attackBands, band.from, {}, &AttackBand::from);
    if (band == rules.attackBands.front())
        return next == rules.attackBands.end() ? Text::tr("Any")
                                               : fill(Text::tr("Up to %1"), figureText(next->from - 1));
    if (next == rules.attackBands.end())
        return fill("%1+", figureText(band.from));
    return next->from == band.from + 1 ? figureText(band.from)
                                       : fill("%1–%2", figureText(band.from), figureText(next->from - 1));
}

QString recoveryText(const TokenRules& rules) {
    const auto text = [&](int target) { return atLeastText(target, rules.recoveryDice); };
    return fill(Text::tr("%1 for the winner, %2 for the loser and %3 after a rout"), text(rules.winnerRecovers),
                text(rules.loserRecovers), text(rules.routedRecovers));
}

QString tokensText(int tokens) {
    return tokens == 0 ? Text::tr("no tokens") : counted(tokens, Text::tr("1 token"), Text::tr("%1 tokens"));
}

QString label(Verdict verdict) {
    return pick(verdict, {Text::tr("Holds"), Text::tr("Withdraws"), Text::tr("Routs")});
}

QString attackBands(const PendingRoll& pending, const HouseRules& rules) {
    QStringList bands;
    int last = 0;
    const std::vector<AttackBand>& all = rules.get<TokenRules>().attackBands;
    for (const AttackBand& one : all) {
        const int least = &one == &all.front() ? pending.dice.lowest() : one.from - pending.bonus.total;
        // The lowest roll reaches this band, so none before it can come up.
        if (least <= pending.dice.lowest()) {
            bands.clear();
            last = 0;
        }
        if (std::exchange(last, one.bonus) != one.bonus)
            bands << band(least, pending.dice, signedText(one.bonus));
    }
    bands.removeAll(QString());
    return bands.isEmpty() ? Text::tr("no bonus is in reach") : bands.join(", ");
}

QString battleBands(const PendingRoll& pending, const HouseRules& rules) {
    constexpr qsizetype mostListed = 4;
    QStringList bands;
    int last = 0;
    for (int roll = pending.dice.lowest(); roll <= pending.dice.highest(); ++roll) {
        if (const int taken = tokens::tokensInflicted(roll + pending.bonus.total, rules.get<TokenRules>());
            taken > last) {
            bands << band(roll, pending.dice,
                          !bands.isEmpty() ? toText(taken)
                          : taken == 1     ? Text::tr("1 token")
                                           : fill(Text::tr("%1 tokens"), taken));
            last = taken;
        }
    }
    if (bands.size() > mostListed)
        bands = bands.first(mostListed) << Text::tr("and so on");
    return bands.isEmpty() ? Text::tr("no token is in reach") : bands.join(", ");
}

QString moraleBands(const PendingRoll& pending, const HouseRules& rules) {
    const int rout = pending.needed() + rules.get<TokenRules>().routsOnMissBy;
    if (rout > pending.dice.highest())
        return plainNeededText(pending);
    if (rout <= pending.dice.lowest())
        return Text::tr("hopeless: any roll routs");
    return pending.isHopeless() ? fill(Text::tr("hopeless; %1+ routs"), rout)
                                : fill(Text::tr("%1 or under; %2+ routs"), pending.needed(), rout);
}

} // namespace warledger
