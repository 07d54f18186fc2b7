// Feeds bytes to the readers of worlds and calendars. Whatever they accept must make a sound campaign.

#include "core/campaign/Audit.h"
#include "core/campaign/war/WarChecks.h"
#include "core/exchange/world/World.h"
#include "tests/fuzz/Fuzzing.h"

using namespace warledger;
using namespace warledger::fuzzing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // A picture spares each run the making of a blank map.
    const WorldChoice choice{
        .leastPopulation = size % 2 == 0 ? 0 : 1'000, .picture = "unread", .pictureSize = {400, 200}};
    Campaign campaign;
    const Result<WorldTotals> totals = readWorld(bytesOf(data, size)).and_then([&](const World& world) {
        return addWorlds(campaign, {world}, choice);
    });
    if (!totals) {
        require(!totals.error().message.isEmpty());
        return 0;
    }
    require(validate(campaign) && brokenRulesOf(campaign).isEmpty());
    require(totals->places == campaign.places().size() && totals->armies == campaign.armies().size());
    const Calendar& calendar = campaign.settings().calendar;
    for (const Day day : {earliestDay, 1, 400, latestDay})
        require(calendar.dayOf(calendar.dateOf(day)).value_or(never) == day && !calendar.formatLong(day).isEmpty());
    return 0;
}
