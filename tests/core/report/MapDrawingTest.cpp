#include "core/report/Export.h"
#include "core/report/MapFigure.h"
#include "core/report/drawing/FramedMap.h"
#include "core/report/drawing/MapKey.h"
#include "core/report/drawing/MapMarks.h"
#include "core/report/drawing/WarMap.h"
#include "tests/core/report/WideWorld.h"

#include <QSvgRenderer>
#include <QTemporaryDir>
#include <rapidcheck.h>

using namespace warledger;
using namespace warledger::test;

namespace {

MapView gmsMap(const Campaign& war) {
    return mapViewOf(war, Audience::Gm, war.today());
}

std::set<PlaceId> namedIn(const MapLayout& layout) {
    std::set<PlaceId> places;
    for (const MapLayout::Label& label : layout.labels) {
        if (label.site->id && label.text.startsWith(label.site->name))
            places.insert(label.site->id);
    }
    return places;
}

/// Places in heaps and at the edges, with names of any length, and any number of armies at each.
MapView anyMap(QRandomGenerator& random) {
    MapView view;
    const double spread = std::array{0.0, 0.02, 0.3, 1.2}.at(random.bounded(4U));
    const QPointF middle(random.generateDouble(), random.generateDouble());
    const auto near = [&](double centre) {
        return std::clamp(centre + spread * (random.generateDouble() - 0.5), 0.0, 1.0);
    };
    const auto name = [&] { return QString(1 + random.bounded(random.bounded(5) == 0 ? 90 : 12), u'W'); };
    for (int number = random.bounded(1, 120); number > 0; --number) {
        MapView::Site site{{random.bounded(8) == 0 ? 0 : number}, name(), {near(middle.x()), near(middle.y())}};
        for (int army = !site.id || random.bounded(6) == 0 ? random.bounded(1, 12) : 0; army > 0; --army)
            site.armies.push_back({{number * 100 + army}, name()});
        site.battles.resize(random.bounded(9) == 0 ? 1 : 0);
        site.besieger = Name::phrase(random.bounded(9) == 0 ? "Horde" : "");
        site.initials = QString(random.bounded(3), u'C');
        site.population = random.bounded(1'000);
        view.places.push_back(site);
    }
    return view;
}

/// Where there is ink, whatever its colour.
QImage shapeOf(const std::function<void(QPainter&)>& paint) {
    QImage image(200, 60, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    paint(painter);
    painter.end();
    return image.createMaskFromColor(qRgb(255, 255, 255));
}

} // namespace

class MapDrawingTest : public QObject {
    Q_OBJECT

private slots:
    void noLabelOverlapsAnotherOrAMark() {
        std::size_t labels = 0;
        QVERIFY(rc::check([&](quint32 seed) {
            QRandomGenerator random(seed);
            const MapView view = anyMap(random);
            MapCache cache(Ink::paper(random.bounded(9, 30)));
            const QRectF bounds(-40, 25, random.bounded(80, 1'400), random.bounded(80, 900));
            const double zoom = random.bounded(2) == 0 ? 1 : 1 + 8 * random.generateDouble();
            QRectF area({}, bounds.size() * zoom);
            area.moveCenter(bounds.center());
            const MapLayout layout = MapLayout::of(view, cache, area, bounds, {random.bounded(20)});
            labels += layout.labels.size();
            for (const MapLayout::Label& label : layout.labels) {
                RC_ASSERT(bounds.adjusted(-0.01, -0.01, 0.01, 0.01).contains(label.area));
                for (const MapLayout::Label& other : layout.labels)
                    RC_ASSERT(&label == &other || !label.area.intersects(other.area));
                for (const MapLayout::Mark& mark : layout.marks) {
                    const QPointF corner = QPointF(1, 1) * radiusOf(*mark.site) * cache.ink().em();
                    RC_ASSERT(!label.area.intersects({mark.at - corner, mark.at + corner}));
                }
            }
            // No place vanishes, and every army has a flag or at least a pennant.
            if (zoom == 1)
                RC_ASSERT(layout.marks.size() + layout.specks.size() == view.places.size());
            for (const MapLayout::Mark& mark : layout.marks) {
                const bool hasFlag = std::ranges::any_of(
                    layout.labels, [&](const auto& label) { return label.site == mark.site && label.army; });
                RC_ASSERT(mark.site->armies.empty() || hasFlag != mark.hidesArmies);
            }
            RC_ASSERT(std::ranges::all_of(layout.specks, [](const auto& speck) { return speck.site->armies.empty(); }));
        }));
        QVERIFY(labels > 500);
    }

    void armiesSiegesAndBattlesComeBeforeTheLargestPlace() {
        MapView view;
        for (int number = 1; number <= 6; ++number)
            view.places.push_back(
                {.id = {number}, .name = "Otter Ford", .position = {0.05, 0.5}, .population = number * 100});
        view.places[0].armies.push_back({{9}, "Orcs"});
        view.places[1].besieger = Name::phrase("Horde");
        view.places[2].battles.resize(1);
        view.places[3].population = 9'000;
        MapCache cache(Ink::paper(10));
        // There is room for one label.
        const QRectF strip(0, 0, 300, 20);
        const auto first = [&](PlaceId wanted = {}) {
            return MapLayout::of(view, cache, strip, strip, wanted).labels.at(0).site->id;
        };
        QCOMPARE(first({5}).value, 5);
        for (const int expected : {1, 2, 3, 4, 6, 5}) {
            QCOMPARE(first().value, expected);
            std::erase_if(view.places, [&](const MapView::Site& site) { return site.id.value == expected; });
        }
    }

    void zoomingInNamesMorePlacesAndAtLastAll() {
        const MapView view = gmsMap(wideWorld(400, 12));
        MapCache cache(Ink::paper(14));
        std::size_t named = 0;
        for (const double zoom : {1, 2, 3, 16}) {
            const QRectF area(0, 0, 800 * zoom, 500 * zoom);
            const MapLayout layout = MapLayout::of(view, cache, area, area);
            QVERIFY(namedIn(layout).size() > named);
            named = namedIn(layout).size();
            QCOMPARE(std::ranges::count_if(layout.labels, [](const auto& label) { return label.army; }), 12);
        }
        QCOMPARE(named, 400U);
    }

    void factionsAndKindsOfRouteDifferWithoutColour() {
        Campaign war;
        const QStringList names{"The Rime Court", "Red Company", "Rats", "R", "R!", "Lonely Wood", "…", "Ærø", "the"};
        for (const QString& name : names) {
            const PlaceId place = war.put(Place{.name = name, .onMap = true});
            must(setHolder(war, place, must(factionNamed(war, name, "#303030")), 1));
        }
        const ArmyId army = musterArmy(war, "Scouts", {"5 scouts"});
        must(setFaction(war, army, "Lonely Wood", always));
        must(moveArmy(war, army, war.places().begin()->id, 1));
        MapView view = gmsMap(war);
        QStringList initials;
        for (const MapView::Site& site : view.places)
            initials << site.initials;
        QCOMPARE(initials.join(' '), "RC Re Ra R R5 L ? Æ T");
        QCOMPARE(view.places[0].armies.at(0).initials, "L");

        MapCache cache(Ink::paper(30));
        std::vector<QImage> looks;
        for (const MapView::Site& site : view.places) {
            looks.push_back(shapeOf([&](QPainter& painter) { paintMark(painter, cache, site, {30, 30}); }));
            const MapView::Force flag{.initials = site.initials};
            looks.push_back(
                shapeOf([&](QPainter& painter) { paintLabel(painter, cache, &flag, "Host", {5, 5, 180, 40}); }));
        }
        view.kinds.resize(9);
        for (std::size_t kind = 0; kind < view.kinds.size(); ++kind) {
            looks.push_back(shapeOf([&](QPainter& painter) {
                painter.setPen(routePen(cache.ink(), view, kind));
                painter.drawLine(0, 30, 200, 30);
            }));
        }
        for (const QImage& look : looks)
            QCOMPARE(std::ranges::count(looks, look), 1);
    }

    void theFrameHoldsTheWarAndLittleElse() {
        const MapView view = gmsMap(wideWorld(900, 6, 3, {0.1, 0.6, 0.15, 0.15}));
        for (const QSize size : {QSize(900, 500), QSize(400, 700)}) {
            QImage page(size, QImage::Format_RGB32);
            QPainter painter(&page);
            const QRectF shown = paintFramedMap(painter, Ink::paper(), page.rect(), view, {}, theatreOf(view));
            QVERIFY(QRectF(-1e-9, -1e-9, 1.001, 1.001).contains(shown));
            QVERIFY(shown.width() < 0.6);
            for (const MapView::Site& site : view.places) {
                QVERIFY(!site.isAtWar() || shown.contains(site.position));
                for (const MapView::Force& army : site.armies)
                    QVERIFY(std::ranges::all_of(army.way, [&](QPointF point) { return shown.contains(point); }));
            }
        }
        QCOMPARE(theatreOf(gmsMap(wideWorld(50, 0))), QRectF(0, 0, 1, 1));
    }

    void noMarkStandsOutAboveTheFrame() {
        MapView view = gmsMap(wideWorld(400, 300));
        for (MapView::Site& site : view.places)
            site.position.setY(site.position.y() < 0.1 ? 0 : site.position.y());
        QImage page(900, 500, QImage::Format_RGB32);
        page.fill(Qt::white);
        const QImage blank = page;
        QPainter painter(&page);
        paintFramedMap(painter, Ink::paper(), {0, 60, 900, 440}, view, {}, {0, 0, 1, 1});
        painter.end();
        QVERIFY(page != blank);
        QCOMPARE(page.copy(0, 0, 900, 59), blank.copy(0, 0, 900, 59));
    }

    void theKeyHasTheScaleAndWhatIsShown() {
        SmallWar w;
        must(putRoute(w.war, {.first = w.keep, .second = w.ford, .kind = 2}));
        const MapView view = gmsMap(w.war);
        MapCache cache(Ink::paper(10));
        const MapKey whole(view, cache, {0, 0, 1, 1}, 600, 600);
        QCOMPARE(whole.texts(), (QStringList{"10 miles", "Walled", "Road", "River", "Crown", "Horde"}));
        QCOMPARE(whole.barWidth(), 100.0);
        const MapKey east(view, cache, {0.8, 0.4, 0.2, 0.2}, 3'000, 600);
        QCOMPARE(east.texts(), (QStringList{"2 miles", "Road", "Horde"}));
        QCOMPARE(east.barWidth(), 100.0);
        QVERIFY(MapKey(gmsMap(wideWorld(60, 0)), cache, {0, 0, 1, 1}, 200, 200).texts().last().endsWith(" more"));
    }

    void aCroppedFigureShowsThatPartOfThePictureInEveryFormat() {
        QImage picture(400, 400, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QPainter(&picture).fillRect(200, 0, 200, 400, Qt::blue);
        const block::Figure figure = mapFigure({}, picture, {0.6, 0.3, 0.3, 0.3});
        const QTemporaryDir folder;
        must(savePng(figure, folder.filePath("map.png")));
        must(saveSvg(figure, folder.filePath("map.svg")));
        QImage drawn(100, 100, QImage::Format_RGB32);
        QPainter painter(&drawn);
        QSvgRenderer(folder.filePath("map.svg")).render(&painter);
        for (const QImage& image : {QImage(folder.filePath("map.png")), drawn.copy()})
            QCOMPARE(image.pixelColor(image.width() / 4, image.height() / 2), QColor(Qt::blue));
    }

    void namesAreFoundOnlyWhereTheyAreKnown() {
        SmallWar w;
        w.war.put(Place{.name = "Stanford", .onMap = true, .population = 900});
        w.war.put(Place{.name = "Fördham", .onMap = true, .population = 50});
        w.war.put(Place{.name = "Ford Caves", .onMap = true, .hidden = true, .population = 70});
        const auto found = [&](Edition edition, const QString& text) {
            QStringList names;
            for (const MapMatch& match : findOnMap(mapViewOf(w.war, edition, 1), text, 9))
                names << match.name;
            return names.join(", ");
        };
        QCOMPARE(found(Audience::Gm, "ford"), "Ford, Ford Caves, Fördham, Stanford");
        QCOMPARE(found(Edition(w.crown), "ford"), "Ford, Fördham, Stanford");
        QCOMPARE(found(Audience::Gm, "orc"), "Orcs");
        QCOMPARE(found(Edition(w.crown), "orc"), "");
    }
};

QTEST_MAIN(MapDrawingTest)
#include "MapDrawingTest.moc"
