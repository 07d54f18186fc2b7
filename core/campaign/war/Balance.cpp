#include "core/campaign/war/Balance.h"

#include "core/campaign/war/ArmyPositions.h"

namespace warledger {

Decimal Quantity::value() const {
    const qint64 size = divideRounded(std::abs(m_parts.scaled()), partsInOne);
    return Decimal::fromScaled(m_parts < Decimal() ? -size : size);
}

Balance::Balance(Flow flow, std::vector<Posting> postings, Floor floor, Day opens)
    : m_floor(floor), m_opens(opens), m_postings(std::move(postings)) {
    std::ranges::sort(flow, {}, &FlowChange::day);
    auto change = flow.begin();
    auto posting = m_postings.begin();
    const auto nextDay = [&] {
        return std::min(change == flow.end() ? never : change->day, posting == m_postings.end() ? never : posting->day);
    };
    Point point{earliestDay};
    for (Day day = nextDay(); day < never; day = nextDay()) {
        point = {day, heldOn(point, day), point.flow};
        for (; change != flow.end() && change->day == day; ++change)
            point.flow += change->change;
        for (; posting != m_postings.end() && posting->day == day; ++posting) {
            posting->before = point.held;
            point.held = posting->sets ? posting->amount : point.held + posting->amount;
            if (floor == Floor::Empty && point.held < Quantity())
                posting->missing = -std::exchange(point.held, Quantity());
            posting->after = point.held;
        }
        m_points.push_back(point);
        findShortage(point, nextDay());
    }
}

void Balance::findShortage(const Point& point, Day until) {
    const auto setUnmet = [&](Day day, Quantity unmet) {
        if (day < until && unmet != m_lastUnmet)
            m_unmet.push_back({day, unmet - std::exchange(m_lastUnmet, unmet)});
    };
    const auto daysOn = [&](qint64 days) { return static_cast<Day>(std::min<qint64>(point.day + days, until)); };
    DaySpan span{until, until};
    if (point.flow < Quantity())
        span.begins = daysOn(point.held / -point.flow);
    else if (point.held < Quantity())
        span = {point.day, point.flow == Quantity() ? until : daysOn((-point.held + point.flow) / point.flow)};
    if (span.begins > point.day)
        setUnmet(point.day, {});
    if (span.begins < until && m_floor == Floor::Empty) {
        setUnmet(span.begins, heldOn(point, span.begins) + point.flow);
        setUnmet(span.begins + 1, point.flow);
    }
    span.begins = std::max(span.begins, m_opens);
    if (span.begins >= span.ends)
        return;
    if (!m_short.empty() && m_short.back().ends == span.begins)
        m_short.back().ends = span.ends;
    else
        m_short.push_back(span);
}

Quantity Balance::heldOn(const Point& point, Day day) const {
    const Quantity held = point.held + point.flow * (day - point.day);
    return m_floor == Floor::Empty ? std::max(held, Quantity()) : held;
}

const Balance::Point* Balance::pointOn(Day day) const {
    const auto after = std::ranges::upper_bound(m_points, day, {}, &Point::day);
    return after == m_points.begin() ? nullptr : &*std::prev(after);
}

Quantity Balance::on(Day day) const {
    const Point* point = pointOn(day);
    return point ? heldOn(*point, day) : Quantity();
}

Quantity Balance::flowOn(Day day) const {
    const Point* point = pointOn(day);
    return point ? point->flow : Quantity();
}

std::vector<Day> Balance::turningDays() const {
    std::vector<Day> days;
    for (const Point& point : m_points)
        days.insert(days.end(), {point.day - 1, point.day});
    for (const DaySpan& span : m_short)
        days.insert(days.end(), {span.begins, span.begins + 1});
    std::erase_if(days, [this](Day day) { return day < m_opens; });
    std::ranges::sort(days);
    days.erase(std::ranges::unique(days).begin(), days.end());
    return days;
}

} // namespace warledger
