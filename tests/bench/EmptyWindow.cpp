// The yardstick for CampaignBench: a Qt program that paints one empty window, says so, and ends.

#include <QApplication>
#include <QTimer>
#include <QWidget>

#include <cstdio>

class EmptyWindow : public QWidget {
    void paintEvent(QPaintEvent*) override {
        QTimer::singleShot(0, this, [] {
            std::puts("painted");
            std::fflush(stdout);
            QApplication::quit();
        });
    }
};

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    EmptyWindow window;
    window.resize(1366, 768);
    window.show();
    return QApplication::exec();
}
