// How the battle ended, and what it cost.

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "core/view/tale/HeroFates.h"
#include "core/view/tale/Phrases.h"
#include "core/view/tale/Tides.h"

#include <QRegularExpression>

#include <algorithm>

namespace warledger::tale {
namespace {

using Party = TaleFacts::Party;

bool befell(const TaleFacts& facts, Side side, Moment::Kind kind) {
    return std::ranges::any_of(facts.moments,
                               [&](const Moment& moment) { return moment.side == side && moment.kind == kind; });
}

/// What became of {side}, in few words.
QString fateWordings(const TaleFacts& facts, Side side) {
    switch (facts.sides[side].fate) {
    case Fate::Held: return Text::tr("{side} stood its ground");
    case Fate::Routed: return Text::tr("{side} broke and ran|{side} turned and fled");
    case Fate::Surrendered: return Text::tr("{side} laid down its arms");
    case Fate::Destroyed: return Text::tr("{side} was overwhelmed");
    default:
        return facts.cameToBlows ? Text::tr("{side} gave way and retreated") : Text::tr("{side} marched off unharmed");
    }
}

bool toldOfRetreat(const TaleWriter& writer) {
    return std::ranges::any_of(writer.sentences(), [](const TaleSentence& said) {
        return std::ranges::any_of(said.moments, &Moment::isRetreat);
    });
}

/// What became of {side}, at the length that the loser's fate deserves.
QString defeatWordings(const TaleWriter& writer, Side side) {
    const TaleFacts& facts = writer.facts();
    const Fate fate = facts.sides[side].fate;
    const bool wasOrdered = befell(facts, side, Moment::Kind::CalledOff);
    const bool fellBack = wasOrdered || befell(facts, side, Moment::Kind::FellBack);
    if (toldOfRetreat(writer) && (fate == Fate::Withdrew || fate == Fate::Destroyed))
        return fate == Fate::Withdrew
                   ? Text::tr(
                         "{side} was driven from the field, step by step|{side} was harried all the way off the field")
                   : Text::tr("{side} was overrun before {it} could get clear");
    if (fate == Fate::Routed)
        return Text::tr(
            "{side} lost its nerve and ran|panic seized {side}, and {it} fled in disorder|{side} wavered, broke and "
            "fled|{side} gave way all at once, and ran headlong from the field");
    if (fate == Fate::Destroyed && fellBack)
        return Text::tr("{side} tried to fall back, but was overrun before {it} could get clear");
    if (fate != Fate::Withdrew || !facts.cameToBlows)
        return fateWordings(facts, side);
    if (wasOrdered)
        return Text::tr("the order came to retreat, and {side} fought its way clear");
    return fellBack
               ? Text::tr("{side} lost heart and gave ground, step by step, fighting all the way|{side} could take "
                          "no more, and began a fighting retreat|{side} began to fall back, and was harried all the "
                          "way off the field")
               : Text::tr("{side} gave up the fight and drew off|{side} was forced to retreat|{side} had to give "
                          "up the field");
}

/// Tells the mission that decided the battle, and returns the words that say so. They are empty if none did.
QString writeErrand(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const auto task = std::ranges::find_if(facts.moments, &Moment::isTask);
    if (facts.plot() != Plot::Errand || task == facts.moments.end())
        return {};
    writeMission(writer, *task);
    return task->kind == Moment::Kind::TaskDone ? Text::tr("the attempt succeeded, and that decided the battle: ")
                                                : Text::tr("the attempt failed, and that decided the battle: ");
}

/// The words that tie the loser's defeat to the sentence before it.
QString linkToDefeat(TaleWriter& writer, Side loser) {
    const TaleFacts& facts = writer.facts();
    const TaleSentence& last = writer.sentences().back();
    if (last.gainer() == loser) {
        if (!last.moments.back().risen.empty())
            return writer.choose(concessions());
        switch (last.moments.back().kind) {
        case Moment::Kind::Stood: return Text::tr("but not for long: ");
        case Moment::Kind::Fall: return writer.choose(concessions());
        case Moment::Kind::Deed: return Text::tr("but courage was not enough: ");
        default: return writer.choose(Text::tr("but that was not enough: |but that could not save the day: "));
        }
    }
    if (facts.standings.empty()) {
        if (facts.ending != Ending::Declared && facts.cameToBlows && facts.oddsAgainst(loser) >= 1.5)
            return Text::tr("the weight of numbers told: ");
        return last.topic == Topic::Moment ? writer.choose(Text::tr("before long |soon ")) : QString();
    }
    const bool wasBehind = facts.standings.back().ahead() == foeOf(loser);
    if (befell(facts, loser, Moment::Kind::FellBack))
        return last.topic == Topic::Tide ? writer.choose(Text::tr("before long |soon ")) : QString();
    if (facts.standings.size() > 2)
        return Text::tr("in the end ");
    if (facts.ending == Ending::Rout && !wasBehind)
        return Text::tr("it came down to a test of courage: ");
    return facts.ending == Ending::Rout && facts.standings.size() == 1 &&
                   (last.moments.empty() || last.moments.back().kind == Moment::Kind::Deed)
               ? Text::tr("that one clash was enough: ")
               : writer.choose(Text::tr("before long |soon "));
}

void writeDefeat(TaleWriter& writer, Side loser) {
    const TaleFacts& facts = writer.facts();
    const QString errand = writeErrand(writer);
    const TaleSentence& last = writer.sentences().back();
    const Fate fate = facts.sides[loser].fate;
    const TaleSentence about{Topic::Defeat, loser};
    if (const Moment* blow = facts.lastBlow(); blow && !last.moments.empty() && last.moments.back().isSameAs(*blow))
        return writer.write(
            about,
            fate == Fate::Routed
                ? Text::tr(
                      "with that the battle became a rout, and {side} was swept away|after that "
                      "blow {side} could not hold together, and fled|it was one blow too many, and {side} was routed")
                : Text::tr("with that, {side} had nobody left to fight on"));
    if (errand.isEmpty() && wonAgainstTheTide(facts) && last.gainer().value_or(loser) == loser &&
        !toldOfRetreat(writer) && (fate == Fate::Routed || fate == Fate::Withdrew))
        return writer.write(
            about, fate == Fate::Routed
                       ? Text::tr("and yet {foe} would not break, and it was {side} that lost {its} nerve and ran")
                       : Text::tr("and yet {foe} would not break, and it was {side} that gave way and left the field"));
    const QString link = errand.isEmpty() ? linkToDefeat(writer, loser) : errand;
    writer.add(about, link + writer.words(loser, defeatWordings(writer, loser)));
}

bool lostBeasts(const Party& party) {
    return std::ranges::any_of(party.troops,
                               [](const TaleFacts::Troops& line) { return line.lost > 0 && areNoSoldiers(line); });
}

/// "a single soldier", "about sixty soldiers and a dragon", "every soldier".
QString lossOf(const Party& party) {
    if (party.lost.value >= party.count.value)
        return hasBeasts(party) ? Text::tr("every fighter") : Text::tr("every soldier");
    Headcount soldiers = party.lost;
    QStringList parts;
    for (const TaleFacts::Troops& line : party.troops) {
        if (line.lost > 0 && areNoSoldiers(line)) {
            static const QRegularExpression article("^an? ");
            const QString counted = party.lost.rough ? QString() : countedTroops({line.name, line.lost});
            parts << (line.count == 1 ? QString(counted).replace(article, Text::tr("the ")) : counted);
            soldiers.value -= line.lost;
        }
    }
    if (parts.contains(QString()) || parts.size() > 2)
        return party.lost == Headcount{1} ? Text::tr("a single fighter")
                                          : soldiersText(party.lost, Text::tr("fighters"));
    if (soldiers.value > 0)
        parts.prepend(soldiersText(soldiers));
    return listed(parts);
}

/// The loss as a share, "a third of {its} strength", where one is near enough, and otherwise "{lost}".
QString shareWording(const Party& party) {
    const std::array<std::pair<double, QString>, 6> shares{{{0.2, Text::tr("a fifth of")},
                                                            {0.25, Text::tr("a quarter of")},
                                                            {1.0 / 3, Text::tr("a third of")},
                                                            {0.5, Text::tr("half")},
                                                            {2.0 / 3, Text::tr("two thirds of")},
                                                            {0.75, Text::tr("three quarters of")}}};
    for (const auto& [share, words] : shares) {
        const double ratio = party.shareLost() / share;
        if (!party.lost.rough && !party.count.rough && party.count.value >= 20 && !lostBeasts(party) &&
            std::abs(ratio - 1) <= 0.08)
            return fill(ratio < 0.98   ? Text::tr("nearly %1 {its} number")
                        : ratio > 1.02 ? Text::tr("more than %1 {its} number")
                                       : Text::tr("%1 {its} number"),
                        words);
    }
    return "{lost}";
}

QString prisonersRemark(const Party& party) {
    const Headcount lost = party.lost;
    if (lost.value >= party.count.value && party.captured.value > 0)
        return party.captured.value >= lost.value ? Text::tr(" to captivity") : Text::tr(" to death or capture");
    if (lostBeasts(party))
        return {};
    if (party.captured.value >= lost.value && !lost.rough && lost.value > 1)
        return Text::tr(", all of them taken prisoner");
    if (party.captured.value > 2 && party.captured.value * 5 >= lost.value * 3)
        return Text::tr(", most of them taken prisoner");
    return party.captured.value >= 10 && party.captured.value * 3 >= lost.value
               ? Text::tr(", many of them taken prisoner")
               : QString();
}

bool hasDeadHero(const TaleFacts& facts, Side side) {
    return std::ranges::any_of(facts.heroes, [side](const TaleFacts::Person& hero) {
        return hero.side == side && (hero.fate ? hero.fate == HeroFate::Dead : hero.isDown);
    });
}

bool isBloodless(const TaleFacts& facts) {
    return facts.cameToBlows && std::ranges::all_of(bothSides, [&facts](Side side) {
               return facts.sides[side].isKnown() && facts.sides[side].lost.value == 0 && !hasDeadHero(facts, side);
           });
}

/// It follows a sentence on the side's defeat.
void writeLosersCost(TaleWriter& writer, Side side) {
    const TaleFacts& facts = writer.facts();
    const Party& party = facts.sides[side];
    if (party.isKnown() && party.lost.value == 0 && facts.cameToBlows && facts.sides[foeOf(side)].lost.value > 0 &&
        party.fate <= Fate::Routed && !hasDeadHero(facts, side))
        writer.write({Topic::Cost, side}, Text::tr("{it} had got away without losing a soldier"));
    if (!party.isKnown() || party.lost.value == 0)
        return;
    const QString remark = prisonersRemark(party);
    const QString loss = remark.isEmpty() && writer.draw(3, "share") > 0 ? shareWording(party) : "{lost}";
    QString wordings =
        (party.fate == Fate::Routed || party.fate == Fate::Withdrew) && party.shareLost() < 1 && !lostBeasts(party)
            ? Text::tr("{it} left %1 behind|the fighting had cost {them} %1|{it} had lost %1")
            : Text::tr("{it} had lost %1");
    wordings.replace("%1 behind", loss + Text::tr(" behind") + remark).replace("%1", loss + remark);
    writer.write({Topic::Cost, side}, wordings, {{"lost", plain(lossOf(party))}});
}

/// How {Side} won.
QString victoryWordings(const TaleFacts& facts, Side winner) {
    const Party& party = facts.sides[winner];
    const Party& foe = facts.sides[foeOf(winner)];
    if (!facts.cameToBlows)
        return Text::tr("the field was left to {Side}");
    const bool wasFought = facts.plot() != Plot::Errand;
    if (const double odds = facts.oddsAgainst(winner); odds > 2 && wasFought && !hasBeasts(party))
        return odds > 3 ? Text::tr("so {Side} won the day against odds of more than three to one")
                        : Text::tr("so {Side} won the day against odds of more than two to one");
    if (party.atHome && !foe.atHome)
        return Text::tr("so {Side} saved {its} homes");
    if (facts.hasRoles() && wasFought && facts.attacker() == winner && foe.sheltered)
        return foe.walled ? Text::tr("so {Side} carried the walls{at}") : Text::tr("so {Side} carried the position");
    if (facts.hasRoles() && wasFought && facts.attacker() != winner)
        return facts.context.place.isEmpty() || party.name.contains(facts.context.place) || !party.sheltered
                   ? Text::tr("so {Side} beat off the attack")
                   : Text::tr("so {Side} beat off the attack on {place}|so {Side} held {place}");
    return Text::tr(
        "so {Side} won the day{at}|{Side} stood victorious{at}|so {Side} carried the day|{Side} was left in "
        "possession of the field");
}

/// What the victory cost, as the end of its sentence.
QString priceWordings(const TaleFacts& facts, Side winner) {
    const Party& party = facts.sides[winner];
    const Party& foe = facts.sides[foeOf(winner)];
    if (!party.isKnown() || !facts.cameToBlows)
        return {};
    const bool isMourning = hasDeadHero(facts, winner);
    if (isBloodless(facts))
        return Text::tr(", and neither army had a single grave to dig");
    if (party.lost.value == 0)
        return isMourning
                   ? QString()
                   : Text::tr(", and had not a single grave to dig|, with none of {its} own to mourn|, and every "
                              "one of {its} soldiers lived to tell of it");
    // The greater of two rough figures may stand for the smaller number.
    const bool isExact = foe.isKnown() && !party.lost.rough && !foe.lost.rough;
    if (party.shareLost() >= 0.28 && !party.lost.rough)
        return fill(party.shareLost() >= 0.45 ? Text::tr(", but at the terrible price of %1")
                                              : Text::tr(", but at a heavy cost: {it} had lost %1"),
                    shareWording(party));
    if (isExact && party.lost.value * 10 > foe.lost.value * 12 && party.lost.value > 5)
        return Text::tr(", though {its} own losses were the heavier");
    if (lostBeasts(party))
        return Text::tr(", at the price of {lost}");
    if (isMourning)
        return {};
    if (isExact && party.lost.value > 20 && party.lost.value * 10 >= foe.lost.value * 9)
        return Text::tr(", though {it} had paid as dearly as the enemy");
    if (isExact && party.shareLost() <= 0.07 && party.lost.value * 3 <= foe.lost.value)
        return party.lost.value <= 20 ? Text::tr(", and lost only {few} in doing it")
                                      : Text::tr(", and at little cost|, and paid a small price for it");
    return party.lost.value <= 20
               ? Text::tr(", at a cost of {lost}|, for the loss of {lost}")
               : Text::tr(", though there were gaps in {its} own ranks too|, though not without losses of {its} own|, "
                          "at the price of {lost}|, and the victory cost {them} {lost}");
}

void writeDraw(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const Fate first = facts.sides[FirstSide].fate;
    const Fate second = facts.sides[SecondSide].fate;
    if (first != second) {
        const QString one = writer.words(FirstSide, fateWordings(facts, FirstSide));
        writer.add({Topic::Ending}, fill(Text::tr("nobody won: %1, and %2"), one,
                                         writer.words(SecondSide, fateWordings(facts, SecondSide))));
        return;
    }
    QString wordings =
        QStringList{Text::tr("neither side would give up its ground, and so nobody won"),
                    Text::tr("in the end both sides had had enough and drew apart, and nobody could claim the victory"),
                    Text::tr("in the end both sides broke and ran, and left the field to nobody"),
                    Text::tr("in the end both sides were shattered, and nobody was left to claim the victory"),
                    Text::tr("in the end both sides laid down their arms, and nobody won")}
            .at(static_cast<qsizetype>(first));
    if (first == Fate::Held && facts.ending == Ending::Nightfall && !facts.isNight)
        wordings = Text::tr("night fell with both sides still on the field, and nobody had won|darkness ended the "
                            "fight before either side had won");
    else if (first == Fate::Held && facts.ending == Ending::Deadlock)
        wordings = Text::tr("at last neither side could reach the other, and nobody had won");
    writer.write({Topic::Ending}, wordings);
}

/// For a battle that nobody won.
void writeBothCosts(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const auto paid = [&facts](Side side) { return facts.sides[side].isKnown() && facts.sides[side].lost.value > 0; };
    const Side side = paid(FirstSide) ? FirstSide : SecondSide;
    if (isBloodless(facts))
        writer.write({Topic::Cost, side},
                     Text::tr("when the wounded had been tended, neither army had lost a soldier"));
    else if (paid(side) && paid(foeOf(side)) && lossOf(facts.sides[side]) == lossOf(facts.sides[foeOf(side)]))
        writer.write({Topic::Cost, side}, Text::tr("each side had lost {lost}, all to settle nothing"),
                     {{"lost", plain(lossOf(facts.sides[side]))}});
    else if (paid(side))
        writer.write(
            {Topic::Cost, side},
            paid(foeOf(side))
                ? Text::tr("{side} had lost {lost}, {foe} had lost {foeLost}, and nothing had been settled")
                : Text::tr("{side} had lost {lost}, all to settle nothing"),
            {{"lost", plain(lossOf(facts.sides[side]))}, {"foeLost", plain(lossOf(facts.sides[foeOf(side)]))}});
}

} // namespace

void writeClose(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const std::optional<Side> winner = facts.winner();
    if (!winner) {
        writeDraw(writer);
        writer.endParagraph();
        writeBothCosts(writer);
        for (const Side side : bothSides)
            writeFates(writer, side, false);
        return;
    }
    writeDefeat(writer, foeOf(*winner));
    writeLosersCost(writer, foeOf(*winner));
    writeFates(writer, foeOf(*winner), false);
    writer.endParagraph();
    const QString loss = lossOf(facts.sides[*winner]);
    const QString victory = writer.choose(victoryWordings(facts, *winner));
    writer.write({Topic::Ending, *winner}, victory + writer.choose(priceWordings(facts, *winner)),
                 {{"lost", plain(loss)}, {"few", plain(asFew(loss).section(' ', 1))}});
    writeFates(writer, *winner, false);
    writeAll(writer, Moment::Kind::BattleConsequences);
}

void writeBriefClose(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    if (const std::optional<Side> winner = facts.winner()) {
        const QString errand = writeErrand(writer);
        const QString lead = errand.isEmpty() ? Text::tr("in the end ") : errand;
        const QString fate = writer.words(foeOf(*winner), fateWordings(facts, foeOf(*winner)));
        writer.add({Topic::Ending, *winner},
                   lead + fate + Text::tr(", and ") + writer.words(*winner, Text::tr("the day went to {Side}")));
    } else {
        writeDraw(writer);
    }
    for (const Side side : bothSides)
        writeFates(writer, side, true);
}

} // namespace warledger::tale
