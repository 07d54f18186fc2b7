#pragma once

#include "core/campaign/Aftermath.h"

#include <QWidget>

namespace warledger {

class AftermathPart;
class ErrorLine;
class Notice;
class PlainLabel;

/// The form of an aftermath: a card a side, each made of AftermathParts. It does not scroll, and it changes nothing in
/// the campaign: whoever shows it stores each edit.
class AftermathEditor : public QWidget {
    Q_OBJECT
public:
    /// `working` is each side's casualty arithmetic, if there is any.
    AftermathEditor(const Campaign& campaign, Aftermath aftermath, const PerSide<QStringList>& working = {},
                    QWidget* parent = nullptr);

    const Campaign& campaign() const { return m_campaign; }
    const Aftermath& aftermath() const { return m_aftermath; }
    /// Other figures for the same forces and fates. The keyboard stays where it is.
    void showAftermath(const Campaign& campaign, Aftermath aftermath);
    void edit(const QString& label, const std::function<void(Aftermath&)>& change);
    /// Reads what is still being typed, and checks the whole. The error is also shown beside the line that caused it.
    Status finish();

signals:
    /// `label` names the step of undo.
    void edited(const QString& label);

private:
    struct SideCard {
        std::vector<AftermathPart*> parts;
        PlainLabel* summary = nullptr;
        ErrorLine* error = nullptr;
    };

    QWidget* makeSide(Side side, const QStringList& working);
    void refresh();
    void showRemarks();
    Status check(Side side, bool finishing);

    Campaign m_campaign;
    Aftermath m_aftermath;
    Notice* m_remarks;
    PerSide<SideCard> m_sides;
};

} // namespace warledger
