#include "core/report/drawing/MapKey.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/report/drawing/MapMarks.h"
#include "core/report/drawing/WarMap.h"

#include <QLocale>

#include <cmath>
#include <set>

namespace warledger {
namespace {

const Lettering keyLettering{{}, 0.85};
constexpr double keyRow = 1.6; // ems
constexpr int mostKeyRows = 5;

/// The largest of 1, 2, 5, 10, 20 and so on that is not more than `most`.
double roundDistance(double most) {
    const double power = std::pow(10, std::floor(std::log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

} // namespace

MapKey::MapKey(const MapView& view, MapCache& cache, QRectF part, double pictureWidth, double width) : m_cache(cache) {
    addScale(view, pictureWidth, width);
    struct Shown {
        MapView::Site sample;
        int weight = 0;
    };
    std::map<QString, Shown> factions;
    const auto count = [&](const QString& name, const QString& initials, const QColor& colour, int weight) {
        if (name.isEmpty())
            return;
        Shown& shown = factions[name];
        shown.sample.initials = initials;
        shown.sample.colour = colour;
        shown.weight += weight;
    };
    bool hasWalls = false;
    bool hasSiege = false;
    bool hasBattle = false;
    bool hasMarch = false;
    for (const MapView::Site& site : view.places) {
        if (!part.contains(site.position))
            continue;
        hasWalls = hasWalls || site.walls;
        hasSiege = hasSiege || !site.besieger.isEmpty();
        hasBattle = hasBattle || !site.battles.empty();
        count(site.holder, site.initials, site.colour, 1);
        for (const MapView::Force& army : site.armies) {
            hasMarch = hasMarch || !army.way.empty();
            count(army.faction, army.initials, army.factionColour, 1'000);
        }
    }
    const Ink& ink = cache.ink();
    if (hasWalls)
        addMark(Text::tr("Walled"), {.walls = true});
    if (hasSiege)
        addMark(Text::tr("Besieged"), {.besieger = Name::phrase("?"), .besiegerColour = ink.text});
    if (hasBattle)
        m_entries.push_back({Text::tr("Battle"), 1.2 * ink.em(), [&ink](QPainter& painter, QRectF box) {
                                 Sketch(painter, ink).symbol(Symbol::Swords, box.center(), ink.em(), ink.text);
                             }});
    if (std::ranges::any_of(view.couriers, [&](const MapView::Rider& one) { return part.contains(one.position); }))
        m_entries.push_back({Text::tr("Courier"), ink.em(),
                             [&ink](QPainter& painter, QRectF box) { paintCourier(painter, ink, box.center()); }});
    if (hasMarch)
        addLine(Text::tr("March"), marchPen(ink, ink.text));
    std::set<std::size_t> kinds;
    for (const MapView::Way& route : view.routes) {
        const auto kind = static_cast<std::size_t>(route.kind);
        for (std::size_t at = 1; at < route.path.size() && !kinds.contains(kind); ++at) {
            if (partWithin({route.path[at - 1], route.path[at]}, part))
                kinds.insert(kind);
        }
    }
    for (const std::size_t kind : kinds) {
        QPen pen = routePen(ink, view, kind);
        pen.setColor(ink.legible(pen.color()));
        addLine(view.kinds[kind].name, pen);
    }
    // If there is no room for all the factions, those with armies stay.
    std::vector<std::pair<QString, Shown>> ranked(factions.begin(), factions.end());
    sortStably(ranked, [](const auto& faction) { return -faction.second.weight; });
    const std::size_t firstFaction = m_entries.size();
    for (const auto& [name, shown] : ranked)
        addMark(name, shown.sample);
    flow(width, firstFaction);
}

void MapKey::addScale(const MapView& view, double pictureWidth, double width) {
    const Ink& ink = m_cache.ink();
    if (view.extent.width() <= 0 || pictureWidth <= 0 || width <= 0)
        return;
    const double distance = roundDistance(std::min(width / 3, 11 * ink.em()) / pictureWidth * view.extent.width());
    m_barWidth = distance / view.extent.width() * pictureWidth;
    const int decimals = std::max(0, -qFloor(std::log10(distance) + 1e-9));
    m_entries.push_back({fill("%1 %2", QLocale(QLocale::English).toString(distance, 'f', decimals), view.unit),
                         m_barWidth, [&ink](QPainter& painter, QRectF box) {
                             const Sketch sketch(painter, ink);
                             const QRectF bar(box.left(), box.center().y() - 0.18 * ink.em(), box.width(),
                                              0.36 * ink.em());
                             sketch.box(bar, ink.background, ink.text);
                             sketch.box(bar.adjusted(0, 0, -bar.width() / 2, 0), ink.text);
                         }});
}

void MapKey::addMark(const QString& text, const MapView::Site& sample) {
    m_entries.push_back(
        {text, 2 * radiusOf(sample) * m_cache.ink().em(), [&cache = m_cache, sample](QPainter& painter, QRectF box) {
             paintMark(painter, cache, sample, box.center());
         }});
}

void MapKey::addLine(const QString& text, const QPen& pen) {
    const Ink& ink = m_cache.ink();
    m_entries.push_back({text, 2.3 * ink.em(), [&ink, pen](QPainter& painter, QRectF box) {
                             const Sketch sketch(painter, ink);
                             painter.setPen(pen);
                             painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
                         }});
}

void MapKey::flow(double width, std::size_t firstFaction) {
    const double em = m_cache.ink().em();
    const auto widthOf = [&](const Entry& entry) {
        return std::min(width,
                        entry.sampleWidth + 0.4 * em + std::min(m_cache.widthOf(entry.text, keyLettering), 16 * em));
    };
    double x = 0;
    int row = 0;
    for (std::size_t at = 0; at < m_entries.size(); ++at) {
        const double needed = widthOf(m_entries[at]);
        if (x > 0 && x + needed > width) {
            x = 0;
            ++row;
        }
        m_entries[at].area = {x, row * keyRow * em, needed, keyRow * em};
        // The last row keeps room to say how many are left out.
        const std::size_t left = m_entries.size() - at;
        if (at >= firstFaction && row >= mostKeyRows - 1 && left > 1 && x + needed + 8 * em > width) {
            m_entries[at] = {.text = fill(Text::tr("and %1 more"), left), .area = m_entries[at].area};
            m_entries[at].area.setWidth(widthOf(m_entries[at]));
            m_entries.resize(at + 1);
        }
        x += needed + 1.1 * em;
    }
}

double MapKey::height() const {
    return m_entries.empty() ? 0 : m_entries.back().area.bottom();
}

void MapKey::paint(QPainter& painter, QPointF corner) const {
    for (const Entry& entry : m_entries) {
        const QRectF area = entry.area.translated(corner);
        if (entry.paintSample)
            entry.paintSample(painter, {area.topLeft(), QSizeF(entry.sampleWidth, area.height())});
        Sketch(painter, m_cache.ink())
            .text(area.adjusted(entry.sampleWidth + 0.35 * m_cache.ink().em(), 0, 0, 0), entry.text, Qt::AlignLeft,
                  keyLettering);
    }
}

QStringList MapKey::texts() const {
    QStringList texts;
    for (const Entry& entry : m_entries)
        texts << entry.text;
    return texts;
}

} // namespace warledger
