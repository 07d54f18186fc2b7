#pragma once

// The pieces that pages are laid out from.

#include "ui/widgets/Labels.h"

#include <QColor>
#include <QFrame>

#include <functional>

class QHBoxLayout;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace warledger {

/// Gives `page` a vertical layout with the margins and spacing that all pages share.
QVBoxLayout* makePageLayout(QWidget* page);
/// A frameless area that scrolls `content` when it does not fit.
QScrollArea* makeScrolling(QWidget* content);

/// A page's title, with a muted line under it and its buttons at the right.
class PageHeader : public QWidget {
    Q_OBJECT
public:
    explicit PageHeader(const QString& title = {}, QWidget* parent = nullptr);
    void setTitle(const QString& title);
    void setSubtitle(const QString& subtitle);
    void addWidget(QWidget* widget);

private:
    ElidingLabel* m_title;
    ElidingLabel* m_subtitle;
    QHBoxLayout* m_row;
};

/// A raised sheet with an optional heading. Put its contents in body().
class Card : public QFrame {
    Q_OBJECT
public:
    explicit Card(const QString& heading = {}, QWidget* parent = nullptr);
    QVBoxLayout* body() const { return m_body; }
    void setHeading(const QString& heading);
    /// Adds a control at the right of the heading.
    void addHeaderWidget(QWidget* widget);
    /// Draws a band of an army's colour along the card's top. An invalid colour removes it.
    void setStripe(const QColor& colour);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ElidingLabel* m_heading;
    QHBoxLayout* m_header;
    QVBoxLayout* m_body;
    QColor m_stripe;
};

enum class NoticeKind { Information, Success, Warning, Error };

/// A banner with a message and at most one thing to do about it. It is hidden until showNotice().
class Notice : public QFrame {
    Q_OBJECT
public:
    explicit Notice(QWidget* parent = nullptr);
    void showNotice(const QString& text, NoticeKind kind = NoticeKind::Information, const QString& actionText = {},
                    std::function<void()> action = {});
    void setClosable(bool closable);
    QString text() const;
    bool hasAction() const { return bool(m_action); }
    NoticeKind kind() const { return m_kind; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    PlainLabel* m_text;
    QPushButton* m_button;
    QPushButton* m_close;
    NoticeKind m_kind = NoticeKind::Information;
    std::function<void()> m_action;
};

/// A placeholder for an empty list, which tells the GM what to do next.
class EmptyHint : public QWidget {
    Q_OBJECT
public:
    EmptyHint(const QString& iconName, const QString& heading, const QString& advice, QWidget* parent = nullptr);
    void setTexts(const QString& heading, const QString& advice);
    /// Adds a button. The first one added is highlighted as the primary one.
    QPushButton* addButton(const QString& text, const QString& objectName);

private:
    PlainLabel* m_heading;
    PlainLabel* m_advice;
    QHBoxLayout* m_buttons;
};

} // namespace warledger
