#include "core/systems/tokens/Wording.h"

#include "core/base/Text.h"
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

QString engagementEffect(Engagement level) {
    return pick(level, {Text::tr("−5 to attack, 2d6 less damage, no duels"),
                        Text::tr("+0 to attack, normal damage, duel on 1–2"),
                        Text::tr("+5 to attack, 1d6 more damage, duel on 1–4")});
}

QString tokensText(int tokens) {
    return tokens == 0 ? Text::tr("no tokens") : counted(tokens, Text::tr("1 token"), Text::tr("%1 tokens"));
}

QString label(Verdict verdict) {
    return pick(verdict, {Text::tr("Holds"), Text::tr("Withdraws"), Text::tr("Routs")});
}

QString attackBands(const PendingRoll& pending) {
    const AttackNeeds needs = attackNeeds(pending.bonus.total);
    QStringList bands{needs.plusTwo > 1 ? band(needs.plusOne, pending.dice, "+1") : QString(),
                      band(needs.plusTwo, pending.dice, "+2")};
    bands.removeAll(QString());
    return bands.isEmpty() ? Text::tr("no bonus is in reach") : bands.join(", ");
}

QString battleBands(const PendingRoll& pending) {
    QStringList bands;
    int last = 0;
    for (int roll = pending.dice.lowest(); roll <= pending.dice.highest(); ++roll) {
        if (const int taken = tokens::tokensInflicted(roll + pending.bonus.total); taken > last) {
            bands << band(roll, pending.dice,
                          !bands.isEmpty() ? toText(taken)
                          : taken == 1     ? Text::tr("1 token")
                                           : fill(Text::tr("%1 tokens"), taken));
            last = taken;
        }
    }
    return bands.isEmpty() ? Text::tr("no token is in reach") : bands.join(", ");
}

QString moraleBands(const PendingRoll& pending) {
    const int rout = pending.needed() + tokens::routsOnMissBy;
    if (rout > pending.dice.highest())
        return plainNeededText(pending);
    if (rout <= pending.dice.lowest())
        return Text::tr("hopeless: any roll routs");
    return pending.isHopeless() ? fill(Text::tr("hopeless; %1+ routs"), rout)
                                : fill(Text::tr("%1 or under; %2+ routs"), pending.needed(), rout);
}

} // namespace warledger
