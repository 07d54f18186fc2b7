#pragma once

// All that the player screen can show. A scene holds players' views and nothing else, so it holds no secret.

#include "core/view/CampaignView.h"

#include <QImage>

#include <variant>

namespace warledger {

class Canvas;

/// The campaign's title alone: before there is anything to show, or when the GM draws the curtain.
struct TitleScene {
    QString title;
    QString date;
};

struct WarScene {
    CampaignView war;
    MapView map;
    QImage image; ///< null to show the chart
};

struct BattleScene {
    BattleId id;
    BattleView view;
    std::optional<Chances> odds;
    std::optional<double> recap; ///< how far a recap has come, from 0 to 1
    std::size_t newsFrom = 0;    ///< the first entry of the latest step
};

struct TimelineScene {
    BattleView view;
};

using PlayerScene = std::variant<TitleScene, WarScene, BattleScene, TimelineScene>;

/// A battle on its way from one state to the next.
struct Transition {
    const BattleView* before = nullptr;
    double progress = 1;
    bool isNews = false; ///< a step was taken or undone, and not merely shown again
};

void paintScene(Canvas& canvas, const TitleScene& scene);
void paintScene(Canvas& canvas, const WarScene& scene);
void paintScene(Canvas& canvas, const TimelineScene& scene);
void paintScene(Canvas& canvas, const BattleScene& scene, const Transition& transition);

} // namespace warledger
