#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/view/Audience.h"
#include "core/view/Words.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace warledger {
namespace {

constexpr Count aHandful = 5;

/// The greatest power of ten that is no more than the count, from ten up.
Count magnitudeOf(Count count) {
    Count step = 10;
    while (count / step >= 10)
        step *= 10;
    return step;
}

} // namespace

QString inWords(Count number) {
    static const QStringList ones =
        Text::tr("none one two three four five six seven eight nine ten eleven twelve thirteen "
                 "fourteen fifteen sixteen seventeen eighteen nineteen")
            .split(' ');
    static const QStringList tens = Text::tr("twenty thirty forty fifty sixty seventy eighty ninety").split(' ');
    static const std::vector<std::pair<Count, QString>> scales{{1'000'000'000, Text::tr("billion")},
                                                               {1'000'000, Text::tr("million")},
                                                               {1'000, Text::tr("thousand")},
                                                               {100, Text::tr("hundred")}};
    const std::function<QString(Count)> spelt = [&](Count count) -> QString {
        for (const auto& [scale, name] : scales) {
            if (count < scale)
                continue;
            const Count rest = count % scale;
            const QString head = spelt(count / scale) + ' ' + name;
            return rest == 0 ? head : fill(rest < 100 ? Text::tr("%1 and %2") : QString("%1 %2"), head, spelt(rest));
        }
        return count < 20 ? ones.value(count)
                          : tens[count / 10 - 2] + (count % 10 == 0 ? QString() : '-' + ones[count % 10]);
    };
    if (number > 1000 && number < 10'000 && number % 100 == 0 && number % 1000 != 0)
        return spelt(number / 100) + ' ' + scales.back().second;
    const QString words = spelt(number);
    return words.startsWith(ones[1] + ' ') ? Text::tr("a") + words.mid(ones[1].size()) : words;
}

Headcount Headcount::of(Count count, bool roughly) {
    if (!roughly || count <= 0)
        return {count, false};
    if (count < 8)
        return {aHandful, true};
    Count step = magnitudeOf(count);
    // One figure alone would call everything from 100 to 149 a hundred, and then leap to two.
    if (step >= 100 && count < 2 * step)
        step /= 2;
    return {divideRounded(count, step) * step, true};
}

Headcount Headcount::sum(const std::vector<Headcount>& parts) {
    Headcount all;
    for (const Headcount& part : parts)
        all = {all.value + part.value, all.rough || part.rough};
    if (const Count step = std::max(aHandful, magnitudeOf(all.value) / 10); all.rough && all.value > aHandful)
        all.value = divideRounded(all.value, step) * step;
    return all.value == 0 ? Headcount() : all;
}

std::vector<Headcount> Headcount::divided(const std::vector<Count>& parts) const {
    if (!rough) {
        std::vector<Headcount> exact;
        for (const Count part : parts)
            exact.push_back({part});
        return exact;
    }
    constexpr Count aFew = 2;
    const Count step = std::max(aHandful, magnitudeOf(value) / 10);
    const Count all = std::accumulate(parts.begin(), parts.end(), Count{0});
    std::vector<Count> shares = apportion(parts, value / step, std::max<Count>(1, all));
    for (Count& share : shares)
        share *= step;
    if (all > 0)
        shares[static_cast<std::size_t>(std::ranges::max_element(parts) - parts.begin())] += value % step;
    std::vector<Headcount> shown;
    for (std::size_t i = 0; i < parts.size(); ++i)
        shown.push_back(parts[i] == 0 ? Headcount() : Headcount{std::max(shares[i], aFew), true});
    return shown;
}

QString Headcount::text() const {
    return rough ? words() : grouped(value);
}

QString Headcount::words() const {
    if (!rough)
        return inWords(value);
    if (value <= aHandful)
        return value == aHandful ? Text::tr("a handful") : Text::tr("a few");
    return fill(Text::tr("about %1"), inWords(value));
}

Toll Toll::of(Count fought, Count lost, bool roughly) {
    const Headcount all = Headcount::of(fought, roughly);
    if (!all.rough)
        return {all, {lost}, {fought - lost}};
    // The smaller part is rounded by itself, and the larger is what that leaves.
    const bool fewerLost = 2 * lost <= fought;
    Headcount smaller = Headcount::of(fewerLost ? lost : fought - lost, true);
    smaller.value = std::min(smaller.value, all.value / 2);
    const Headcount larger{all.value - smaller.value, true};
    return {all, fewerLost ? smaller : larger, fewerLost ? larger : smaller};
}

Toll Toll::sum(const std::vector<Toll>& parts) {
    std::vector<Headcount> fought;
    std::vector<Headcount> lost;
    std::vector<Headcount> left;
    for (const Toll& part : parts) {
        fought.push_back(part.fought);
        lost.push_back(part.lost);
        left.push_back(part.left);
    }
    const Headcount whole = Headcount::sum(fought);
    // Where the whole is rough, so are its parts.
    lost.push_back({0, whole.rough});
    left.push_back({0, whole.rough});
    Toll all{whole, Headcount::sum(lost), Headcount::sum(left)};
    Headcount& larger = all.lost.value > all.left.value ? all.lost : all.left;
    const Headcount& smaller = &larger == &all.lost ? all.left : all.lost;
    if (all.fought.rough)
        larger = {std::max<Count>(1, all.fought.value - smaller.value), true};
    return all;
}

} // namespace warledger
