#pragma once

// This timeline draws both sides as stacks of pieces that face each other across the axis.

#include "core/report/drawing/TimelineParts.h"

namespace warledger::timeline {

/// One side's pieces in one column. From the axis outward come those that are left, those shaken or won back, and those
/// just lost.
struct Stack {
    int solid = 0;
    int pale = 0;
    int lost = 0;
    int standing() const { return solid + pale; }
};

class Half;

/// A system fills this in to say what its stacks hold and how they look.
struct StackStyle {
    QString title;
    PerSide<std::vector<Stack>> stacks; ///< by column
    /// If set, paints a note in the row beyond a round's stack, and returns whether there was anything to show.
    std::function<bool(const Half&, const RoundView&, QRectF area)> paintNote;
    std::function<void(const Half&, int column)> paintAftermath;
    LongerTitles longerTitles;
};

/// One side's half of the picture. Its distances are measured from the axis outward.
class Half {
public:
    Half(const Scene& scene, const StackStyle& style, Side side, double axis, double stackRoom, double notesRoom,
         double pitch)
        : m_scene(scene), m_style(style), m_side(side), m_axis(axis), m_stackRoom(stackRoom), m_notesRoom(notesRoom),
          m_em(scene.ink.em()), m_pitch(pitch), m_colour(scene.colour(side)) {}

    void paint() const;

    const Scene& scene() const { return m_scene; }
    Side side() const { return m_side; }
    const QColor& colour() const { return m_colour; }
    double stackRoom() const { return m_stackRoom; }
    double stackRight(int column) const { return stackCentre(column) + stackWidth() / 2; }
    const Stack& stack(int column) const { return m_style.stacks[m_side][static_cast<std::size_t>(column)]; }
    /// The area between two distances from the axis.
    QRectF band(double left, double width, double from, double to) const;

private:
    double y(double out) const { return m_side == FirstSide ? m_axis - out : m_axis + out; }
    double stackWidth() const;
    double stackCentre(int column) const;
    void paintName() const;
    void paintStream() const;
    void paintStack(int column) const;
    void paintNotes(const RoundView& round) const;
    void paintAftermath(int column) const;

    const Scene& m_scene;
    const StackStyle& m_style;
    Side m_side;
    double m_axis;
    double m_stackRoom;
    double m_notesRoom;
    double m_em;
    double m_pitch; ///< of one piece
    QColor m_colour;
};

/// A whole picture whose body is the stacks.
TimelinePicture stacksPicture(const BattleView& view, const Ink& ink, QSizeF size, StackStyle style, Key key);
void paintStacks(const Scene& scene, QRectF area, const StackStyle& style);

} // namespace warledger::timeline
