#pragma once

#include "ui/systems/units/UnitCard.h"

#include <QScrollArea>

#include <vector>

class QLabel;

namespace warledger {

/// Both sides' unit cards, facing each other in ranks by kind. The ranks close up and the cards shrink until the field
/// fits, and then it scrolls.
class FieldView : public QScrollArea {
    Q_OBJECT

public:
    explicit FieldView(QWidget* parent = nullptr);

    /// One face a unit, by UnitIx.
    void setFaces(const std::vector<CardFace>& faces);
    void reveal(UnitIx unit);
    /// Rank by rank, as they are read.
    std::vector<UnitIx> readingOrder() const;

signals:
    void cardClicked(warledger::UnitIx unit);
    void cardMenuWanted(warledger::UnitIx unit, const QPoint& globalPosition);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Density {
        int lines;
        int columns;
        double scale = 1;
        bool ranked = true; ///< each rank has a band of its own, even where one side has nobody in it
        int extra = 0;      ///< height that each card gets beyond what its lines need
    };
    /// Of the ranks from `first` to `last`.
    std::vector<UnitIx> unitsOf(Side side, int first, int last) const;
    /// The height that the field takes. It moves the cards only if `move` is set.
    int place(Density density, bool move);
    /// The largest cards with which the whole field fits, or else the smallest.
    Density fittingDensity();
    void arrange();

    QWidget* m_ground;
    std::vector<UnitCard*> m_cards;
    std::vector<QLabel*> m_rankTitles;
};

} // namespace warledger
