#include "core/report/drawing/MapLayout.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/report/drawing/MapMarks.h"
#include "core/view/Words.h"

#include <algorithm>
#include <cmath>

namespace warledger {
namespace {

/// Rectangles filed by the cells of a grid, so that a search looks only at those nearby.
class TakenRoom {
public:
    explicit TakenRoom(double cell) : m_cell(cell), m_buckets(side * side) {}

    void take(const QRectF& area) {
        anyBucket(area, [&](std::size_t bucket) {
            m_buckets[bucket].push_back(area);
            return false;
        });
    }
    bool isFree(const QRectF& area) const {
        const auto overlaps = [&](const QRectF& other) {
            return other.left() < area.right() && area.left() < other.right() && other.top() < area.bottom() &&
                   area.top() < other.bottom();
        };
        return !anyBucket(area, [&](std::size_t bucket) { return std::ranges::any_of(m_buckets[bucket], overlaps); });
    }

private:
    /// The grid wraps round after this many cells, so it serves a map of any size.
    static constexpr std::size_t side = 64;

    template <class Test>
    bool anyBucket(const QRectF& area, const Test& test) const {
        for (int y = qFloor(area.top() / m_cell); y <= qFloor(area.bottom() / m_cell); ++y) {
            for (int x = qFloor(area.left() / m_cell); x <= qFloor(area.right() / m_cell); ++x) {
                if (test(static_cast<std::size_t>(y) % side * side + static_cast<std::size_t>(x) % side))
                    return true;
            }
        }
        return false;
    }

    double m_cell;
    std::vector<std::vector<QRectF>> m_buckets;
};

QRectF grownBy(const QRectF& area, double margin) {
    return area.adjusted(-margin, -margin, margin, margin);
}

class MapArranger {
public:
    using Mark = MapLayout::Mark;
    using Labels = std::vector<MapLayout::Label>;

    MapArranger(MapCache& cache, QRectF bounds)
        : m_cache(cache), m_em(cache.ink().em()), m_bounds(bounds), m_taken(4 * m_em), m_places(4 * m_em) {}

    MapLayout arrange(std::vector<Mark> marks, PlaceId wanted) {
        sortStably(marks, [wanted](const Mark& mark) {
            const MapView::Site& site = *mark.site;
            return std::tuple(!wanted || site.id != wanted, site.armies.empty(), site.besieger.isEmpty(),
                              site.battles.empty() ? never : -site.battles.back().day, -site.population, !site.walls);
        });
        const auto others = std::ranges::find_if(marks, [wanted](const Mark& mark) {
            return !mark.site->isAtWar() && !(wanted && mark.site->id == wanted);
        });
        for (const Mark& mark : marks)
            m_places.take(boxOf(mark));

        // An old battle's mark gives way to a newer one's. An army's never does.
        for (auto mark = marks.begin(); mark != others; ++mark) {
            if (!mark->site->armies.empty() || m_taken.isFree(grownBy(boxOf(*mark), -0.3 * m_em)))
                addMark(*mark);
            else
                m_layout.specks.push_back(*mark);
        }
        labelTheWar(wanted);

        // On a crowded map, names keep their distance so that the picture still shows.
        const double roomEach = m_bounds.width() * m_bounds.height() / static_cast<double>(marks.size());
        const bool isCrowded = roomEach < 12 * m_em * m_em;
        const double air = (isCrowded ? 0.7 : 0.1) * m_em;
        std::vector<Mark> unnamed;
        for (auto mark = others; mark != marks.end(); ++mark) {
            if (m_taken.isFree(grownBy(boxOf(*mark), air)) && put(*mark, rowsOf(*mark->site, true, 0), air, 0))
                addMark(*mark);
            else
                unnamed.push_back(*mark);
        }
        for (const Mark& mark : unnamed) {
            if (!isCrowded && m_taken.isFree(boxOf(mark)))
                addMark(mark);
            else
                m_layout.specks.push_back(mark);
        }
        return std::move(m_layout);
    }

private:
    QRectF boxOf(const Mark& mark) const { return grownBy({mark.at, mark.at}, radiusOf(*mark.site) * m_em); }

    void addMark(const Mark& mark) {
        m_taken.take(boxOf(mark));
        m_layout.marks.push_back(mark);
    }

    /// Each name stands above its flags if that leaves room for every army. Otherwise all the flags come first.
    void labelTheWar(PlaceId wanted) {
        const TakenRoom bare = m_taken;
        const auto isFlagged = [this](const Mark& mark) { return mark.site->armies.empty() || putFlags(mark, true); };
        const auto isWanted = [wanted](const Mark& mark) { return wanted && mark.site->id == wanted; };
        std::vector<Mark>& marks = m_layout.marks;
        const bool wantsName = !marks.empty() && isWanted(marks.front());
        if (wantsName && marks.front().site->armies.empty())
            putName(marks.front());
        const bool areStacked = std::ranges::all_of(marks, isFlagged);
        if (!areStacked) {
            m_taken = bare;
            m_layout.labels.clear();
            m_layout.leaders.clear();
            if (wantsName)
                putName(marks.front());
            for (Mark& mark : marks)
                mark.hidesArmies = !mark.site->armies.empty() && !putFlags(mark, false);
        }
        for (const Mark& mark : marks) {
            if (mark.site->id && !isWanted(mark) && (!areStacked || mark.site->armies.empty()))
                putName(mark);
        }
    }

    /// Tries all the flags, and then only the first.
    bool putFlags(const Mark& mark, bool withName) {
        constexpr std::size_t mostFlags = 8;
        const MapView::Site& site = *mark.site;
        const auto putSome = [&](std::size_t flags) {
            const Labels rows = rowsOf(site, withName && site.id, flags);
            return std::ranges::any_of(std::array{0.0, 1.5, 3.0},
                                       [&](double reach) { return put(mark, rows, 0.1 * m_em, reach * m_em); });
        };
        return putSome(std::min(site.armies.size(), mostFlags)) || (!withName && site.armies.size() > 2 && putSome(1));
    }

    void putName(const Mark& mark) {
        const Labels rows = rowsOf(*mark.site, true, 0);
        if (!put(mark, rows, 0.1 * m_em, 0))
            put(mark, rows, 0.1 * m_em, 1.5 * m_em);
    }

    Labels rowsOf(const MapView::Site& site, bool withName, std::size_t flags) const {
        Labels rows;
        const auto add = [&](const MapView::Force* army, const QString& text) {
            rows.push_back({&site, army, {QPointF(), labelSize(m_cache, army, text)}, text});
        };
        if (withName)
            add(nullptr, site.besieger.isEmpty() ? site.name : fill(Text::tr("%1 (besieged)"), site.name));
        for (std::size_t at = 0; at < flags; ++at)
            add(&site.armies[at], flagText(m_cache, site.armies[at]));
        if (flags > 0 && flags < site.armies.size())
            add(nullptr, fill(Text::tr("and %1 more"), site.armies.size() - flags));
        return rows;
    }

    /// Stacks the rows in a free spot beside the mark, if there is one: best of all, in one that hides no other place.
    bool put(const Mark& mark, const Labels& rows, double air, double reach) {
        const double pitch = rows.front().area.height() + 0.08 * m_em;
        QSizeF block(0, pitch * static_cast<double>(rows.size()));
        for (const MapLayout::Label& row : rows)
            block.setWidth(std::max(block.width(), row.area.width()));
        const QPointF at = mark.at;
        const double gap = (radiusOf(*mark.site) + 0.15) * m_em + reach;
        const double after = at.x() + gap;
        const double before = at.x() - gap - block.width();
        const double middle =
            std::max(m_bounds.left(), std::min(at.x() - block.width() / 2, m_bounds.right() - block.width() - 0.01));
        const double level = at.y() - pitch / 2;
        const double raised = at.y() + pitch / 2 - block.height();
        const double below = at.y() + gap;
        const double above = at.y() - gap - block.height();
        const std::array<QPointF, 10> corners{{{after, level},
                                               {before, level},
                                               {middle, below},
                                               {middle, above},
                                               {after, raised},
                                               {before, raised},
                                               {at.x(), below},
                                               {at.x(), above},
                                               {at.x() - block.width(), below},
                                               {at.x() - block.width(), above}}};
        std::optional<QRectF> best;
        for (const QPointF corner : corners) {
            const QRectF spot(corner, block);
            if (!m_bounds.contains(spot) || !m_taken.isFree(grownBy(spot, air)))
                continue;
            const bool hidesNothing = m_places.isFree(spot);
            if (!best || hidesNothing)
                best = spot;
            if (hidesNothing)
                break;
        }
        if (!best)
            return false;
        const double lean = best->right() <= at.x() ? 1 : best->left() >= at.x() ? 0 : 0.5;
        double top = best->top();
        for (MapLayout::Label row : rows) {
            row.area.moveTo(best->left() + lean * (block.width() - row.area.width()), top);
            top += pitch;
            m_taken.take(row.area);
            m_layout.labels.push_back(std::move(row));
        }
        if (reach > 0) {
            const QRectF& nearest = (m_layout.labels.end() - (best->top() < level ? 1 : std::ssize(rows)))->area;
            m_layout.leaders.emplace_back(at, QPointF(std::clamp(at.x(), nearest.left(), nearest.right()),
                                                      std::clamp(at.y(), nearest.top(), nearest.bottom())));
        }
        return true;
    }

    MapCache& m_cache;
    double m_em;
    QRectF m_bounds;
    TakenRoom m_taken;
    TakenRoom m_places; ///< where every place's mark would be
    MapLayout m_layout;
};

} // namespace

MapLayout MapLayout::of(const MapView& view, MapCache& cache, QRectF area, QRectF bounds, PlaceId wanted) {
    std::vector<Mark> marks;
    for (const MapView::Site& site : view.places) {
        if (const QPointF at = pointIn(area, site.position); grownBy(bounds, 0.5).contains(at))
            marks.push_back({&site, at});
    }
    return marks.empty() ? MapLayout() : MapArranger(cache, bounds).arrange(std::move(marks), wanted);
}

} // namespace warledger
