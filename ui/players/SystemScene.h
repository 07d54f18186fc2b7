#pragma once

#include "ui/players/Canvas.h"
#include "ui/players/Scenes.h"

namespace warledger {

/// A rule system's part of the player screen. The only way in is with a players' view.
class SystemScene {
public:
    virtual ~SystemScene() = default;

    void paintSide(Canvas& canvas, QRectF box, const PlayersBattle& view, Side side, const Transition& transition,
                   bool compact) const {
        paintSide(canvas, box, *view, side, transition, compact);
    }
    QString cue(const PlayersBattle& view) const { return cue(*view); }
    void paintChoice(Canvas& canvas, QRectF box, const PlayersBattle& view) const { paintChoice(canvas, box, *view); }
    QStringList timelineNames(const PlayersBattle& view) const { return timelineNames(*view); }

    /// The room under the sides, for the news and the rolls.
    virtual double footHeight() const { return 300; }
    /// Whether the players have a choice to make now, which then takes most of the screen.
    virtual bool asksPlayers(const BattleView& /*view*/) const { return false; }

    /// Whether a recap stops even at the routine lines of that step.
    virtual bool lingersOn(Phase /*phase*/) const { return false; }

private:
    /// One side's half of the field, under its banner. It is `compact` while the players are choosing.
    virtual void paintSide(Canvas& canvas, QRectF box, const BattleView& view, Side side, const Transition& transition,
                           bool compact) const = 0;
    /// What a step that has only just opened is about.
    virtual QString cue(const BattleView& view) const = 0;
    virtual void paintChoice(Canvas& /*canvas*/, QRectF /*box*/, const BattleView& /*view*/) const {}
    /// The names that its timeline writes, beside the sides' own.
    virtual QStringList timelineNames(const BattleView& /*view*/) const { return {}; }
};

// What the systems' pictures share

/// What the rosters were given, which the GM may have edited, or until then what the dice say.
QString lossesOf(const SideView& side);
void paintToken(QPainter& painter, QPointF centre, double radius, const QColor& colour);
void paintLostToken(QPainter& painter, QPointF centre, double radius);

} // namespace warledger
