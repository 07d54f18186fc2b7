#pragma once

// Fields that edit a stored value in place.

#include "core/base/Decimal.h"
#include "core/base/Result.h"
#include "ui/theme/Theme.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>

#include <optional>

namespace warledger {

class PlainLabel;

/// Reports its text on Enter or on leaving, if that was changed. Escape drops the change.
class TextField : public QLineEdit {
    Q_OBJECT
public:
    explicit TextField(QWidget* parent = nullptr);
    /// Leaves typing that is under way alone.
    void showValue(const QString& value);
    /// Looks like plain text until it is pointed at.
    void setQuiet();

signals:
    void committed(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_value;
};

/// Free text, reported after a pause in typing and on leaving.
class NotesField : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit NotesField(QWidget* parent = nullptr);
    /// `owner` comes back with committed(), so that late typing never lands on somebody else.
    void showNotes(qint64 owner, const QString& text);

signals:
    void committed(qint64 owner, const QString& text);

protected:
    void focusOutEvent(QFocusEvent* event) override;

private:
    void commit();
    qint64 m_owner = 0;
    QTimer m_pause;
};

/// A large figure over its caption.
class Statistic : public QWidget {
    Q_OBJECT
public:
    Statistic(const QString& caption, const QString& objectName, QWidget* parent = nullptr);
    void setFigure(const QString& figure);

private:
    PlainLabel* m_figure;
};

// Typed figures. `what` names the figure in the message. Blank text gives no value.
Result<std::optional<int>> readWhole(const QString& text, const QString& what);
Result<std::optional<Decimal>> readDecimal(const QString& text, const QString& what);

/// "1,200", grouped as the user's locale does.
QString countText(Count count);

} // namespace warledger
