#pragma once

#include "core/campaign/Document.h"
#include "core/view/Emblem.h"

#include <QDialog>

class QFormLayout;
class QLabel;

namespace warledger {

class ErrorLine;

/// Makes an army's arms from a field, a division and a charge, or takes the GM's own picture. Each button shows the
/// arms as they would be with that choice.
class ArmsDialog : public QDialog {
    Q_OBJECT
public:
    ArmsDialog(Document& document, ArmyId army, QWidget* parent = nullptr);

    void accept() override;

private:
    template <class Part>
    void addChoices(QFormLayout* form, const QString& title, const QString& name, Part Arms::* part);
    void store(std::optional<Arms> arms, const std::optional<QByteArray>& picture);
    void refresh();

    Document& m_document;
    ArmyId m_army;
    Arms m_arms;
    std::optional<QByteArray> m_picture;
    QLabel* m_preview;
    ErrorLine* m_error;
    std::vector<std::function<void()>> m_refreshers;
};

} // namespace warledger
