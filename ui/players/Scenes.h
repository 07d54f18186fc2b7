#pragma once

// All that the player screen can show. A scene cannot be made from anything but players' views, so it holds no secret.

#include "core/view/ForPlayers.h"

#include <QImage>

#include <variant>

namespace warledger {

class Canvas;

/// The campaign's title alone: before there is anything to show, or when the GM draws the curtain.
struct TitleScene {
    std::optional<ForPlayers<CampaignView>> war;
};

struct WarScene {
    ForPlayers<CampaignView> war;
    ForPlayers<MapView> map;
    QImage image; ///< null to show the chart
};

struct BattleScene {
    BattleId id;
    PlayersBattle view;
    std::optional<Chances> odds;
    std::optional<double> recap; ///< how far a recap has come, from 0 to 1
    std::size_t newsFrom = 0;    ///< the first entry of the latest step
    bool telling = false;        ///< its tale has taken the place of the field
};

struct TimelineScene {
    PlayersBattle view;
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
void paintTale(Canvas& canvas, const PlayersBattle& battle);

} // namespace warledger
