#pragma once

#include "core/campaign/Aftermath.h"

#include <QWidget>

class QGridLayout;
class QSpinBox;
class QVBoxLayout;

namespace warledger {

class DateField;
class ErrorLine;
class PlainLabel;

/// Both sides' losses by troop line, their dates of return, and the heroes' hp and fates, to be edited before they are
/// applied. It does not scroll, and it changes nothing in the campaign.
class AftermathEditor : public QWidget {
    Q_OBJECT
public:
    /// `working` is each side's casualty arithmetic, if there is any.
    AftermathEditor(const Campaign& campaign, Aftermath aftermath, PerSide<QStringList> working = {},
                    QWidget* parent = nullptr);

    const Aftermath& aftermath() const { return m_aftermath; }
    /// Reads what is still being typed, and checks the whole. The error is also shown beside the line that caused it.
    Status finish();

private:
    struct Line {
        TroopIx troop;
        QSpinBox* lost = nullptr;
        std::array<QSpinBox*, 4> parts{};
        PlainLabel* left = nullptr;
    };
    struct Return {
        QWidget* row = nullptr;
        DateField* date = nullptr;
    };
    struct SideParts {
        std::vector<Line> lines;
        std::array<Return, 3> returns;
        std::vector<std::function<void()>> heroRefreshers;
        PlainLabel* summary = nullptr;
        ErrorLine* error = nullptr;
    };

    QWidget* makeSide(Side side, const QStringList& working);
    void addTroop(QGridLayout& grid, Side side, TroopIx troop);
    void addReturn(QVBoxLayout& column, Side side, std::size_t kind);
    void addHero(QGridLayout& grid, Side side, HeroIx hero);
    void addJoining(QGridLayout& grid, Side side, const QString& name, const QString& objectName, ArmyId& joins);
    void setPart(TroopIx troop, std::size_t part, Count count);
    void refresh(Side side);
    Status checkLines(Side side);

    Campaign m_campaign;
    Aftermath m_aftermath;
    PerSide<SideParts> m_sides;
};

/// What a decided battle cost each side, in a few lines.
QWidget* makeAftermathSummary(const Campaign& campaign, const Aftermath& aftermath);

} // namespace warledger
