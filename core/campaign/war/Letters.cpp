#include "core/campaign/war/Letters.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Distances.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/WarChecks.h"

namespace warledger {

PostRules postRulesOf(const Campaign& campaign) {
    return campaign.table<PostRules>().isEmpty() ? PostRules() : *campaign.table<PostRules>().begin();
}

std::vector<HeroId> commandersOf(const Campaign& campaign) {
    std::vector<HeroId> heroes;
    for (const Commander& commander : campaign.table<Commander>())
        heroes.push_back(commander.id);
    return heroes;
}

void setCommanders(Campaign& campaign, const std::vector<HeroId>& heroes) {
    for (const HeroId old : commandersOf(campaign)) {
        if (std::ranges::count(heroes, old) == 0)
            campaign.erase<Commander>(old);
    }
    for (const HeroId hero : heroes) {
        if (!campaign.table<Commander>().find(hero))
            campaign.put(Commander{hero});
    }
}

Position positionOfHero(const ArmyPositions& positions, HeroId hero, Day day) {
    const Campaign& campaign = positions.campaign();
    if (const std::optional<Captivity> held = captivityOn(campaign, hero, day))
        return positionOf(campaign, held->place);
    return positions.positionOn(heroOn(campaign, hero, day).army, day);
}

Result<CourierRide> proposeRide(const ArmyPositions& positions, HeroId sender, HeroId recipient, Day day) {
    const Campaign& campaign = positions.campaign();
    if (!campaign.find(sender) || !campaign.find(recipient))
        return noLongerThere();
    const Decimal pace = postRulesOf(campaign).courierPace;
    const Position start = positionOfHero(positions, sender, day);
    Distances distances(campaign);
    for (int days = 0; start && days <= limits::marchDays && day + days <= latestDay; ++days) {
        const Position goal = positionOfHero(positions, recipient, day + days);
        const std::optional<double> distance = goal ? distances.between(start, goal, true) : std::nullopt;
        if (distance && *distance <= pace.toDouble() * days + 1e-6)
            return CourierRide{day + days, days == 0 ? Text::tr("They are together.")
                                                     : fill(Text::tr("%1 at %2 a day. %3 will then be %4."),
                                                            distanceText(campaign, *distance), pace,
                                                            campaign.nameOf(recipient), describe(campaign, goal))};
    }
    return fail(fill(Text::tr("The way from %1 to %2 is not known, so type the day of arrival."),
                     campaign.nameOf(sender), campaign.nameOf(recipient)));
}

Result<LetterId> putLetter(Campaign& campaign, Letter letter) {
    if (letter.id)
        WL_TRY(removeLetter(campaign, letter.id));
    letter.marchOrder = {};
    WL_TRY(check(campaign, letter));
    if (letter.text.trimmed().isEmpty() && !letter.carriesNews && !letter.marchTo)
        return fail(Text::tr("A letter needs some text, news or an order."));
    if (letter.marchTo && letter.reader() == letter.recipient) {
        const ArmyId army = heroOn(campaign, letter.recipient, letter.arrives).army;
        if (!army)
            return fail(fill(Text::tr("%1 has no army to march with."), campaign.nameOf(letter.recipient)));
        const Result<MarchPlan> plan =
            planMarch(ArmyPositions(campaign), army, letter.arrives, {letter.marchTo}, paceOf(campaign, army));
        WL_TRY(plan);
        if (!plan->unknown.empty())
            return fail(fill(Text::tr("The length of the way to %1 is not known. Give its routes a length, or order "
                                      "the march yourself when the letter arrives."),
                             campaign.nameOf(letter.marchTo)));
        const Result<OrderId> order = orderMarch(campaign, {{}, army, letter.arrives, plan->stops}, true);
        WL_TRY(order);
        letter.marchOrder = *order;
    }
    return campaign.put(std::move(letter));
}

Status removeLetter(Campaign& campaign, LetterId letter) {
    const Letter* row = campaign.table<Letter>().find(letter);
    if (!row)
        return noLongerThere();
    campaign.erase<MarchOrder>(row->marchOrder);
    campaign.erase<Letter>(letter);
    return {};
}

QString describeArrival(const Campaign& campaign, const Letter& letter) {
    const bool isPast = letter.arrives < campaign.today();
    const Name sender = campaign.nameOf(letter.sender);
    const Name recipient = campaign.nameOf(letter.recipient);
    if (letter.lost)
        return fill(isPast ? Text::tr("A letter from %1 to %2 was lost") : Text::tr("A letter from %1 to %2 is lost"),
                    sender, recipient);
    if (letter.interceptor)
        return fill(isPast ? Text::tr("%3 intercepted a letter from %1 to %2")
                           : Text::tr("%3 intercepts a letter from %1 to %2"),
                    sender, recipient, campaign.nameOf(letter.interceptor));
    return fill(isPast ? Text::tr("A letter from %1 reached %2") : Text::tr("A letter from %1 reaches %2"), sender,
                recipient);
}

std::vector<Courier> couriersOn(const ArmyPositions& positions, Day day) {
    std::vector<Courier> couriers;
    for (const Letter& letter : positions.campaign().table<Letter>()) {
        if (day < letter.day || day >= letter.arrives)
            continue;
        const std::optional<QPointF> start = positionOfHero(positions, letter.sender, letter.day).point;
        const std::optional<QPointF> goal =
            positionOfHero(positions, letter.interceptor ? letter.interceptor : letter.recipient, letter.arrives).point;
        if (start && goal)
            couriers.push_back(
                {&letter, *start + (*goal - *start) * (day - letter.day) / (letter.arrives - letter.day), *goal});
    }
    return couriers;
}

} // namespace warledger
