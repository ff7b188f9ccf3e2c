#include <bits/stdc++.h>
#define ll long long
#define rep(i, l, r) \
    for (register int i = (l); i <= (r); ++i)
using namespace std;
const ll mod = 998244353;
// 先手在 i，后手在 j；0 轮到先手，1 轮到后手
ll dp[105][105][2];

inline int read() {  // 快读
    int x = 0;
    char c = getchar();
    while (c < '0' || c > '9') c = getchar();
    while (c >= '0' && c <= '9') {
        x = x * 10 + c - '0';
        c = getchar();
    }
    return x;
}

ll inv(ll x) {  // 费马小定理求逆元
    ll r = 1;
    for (ll e = mod - 2; e; e >>= 1) {
        if (e & 1) r = r * x % mod;
        x = x * x % mod;
    }
    return r;
}

signed main() {
    int n = read(), a = read(), b = read();
    int p = read(), q = read();
    ll ip = inv(p), iq = inv(q);
    dp[a][b][0] = 1;
    rep(i, a, n - 1) rep(j, b, n - 1) {
        if (dp[i][j][0]) rep(k, 1, p) {  // 先手掷出 k
            int x = min(i + k, n);
            dp[x][j][1] = (dp[x][j][1]
                + dp[i][j][0] * ip) % mod;
        }
        if (dp[i][j][1]) rep(k, 1, q) {  // 后手掷出 k
            int y = min(j + k, n);
            dp[i][y][0] = (dp[i][y][0]
                + dp[i][j][1] * iq) % mod;
        }
    }
    ll ans = 0;  // 先手先到终点的概率
    rep(j, b, n - 1) ans = (ans + dp[n][j][1]) % mod;
    printf("%lld\n", ans);
    return 0;
}
