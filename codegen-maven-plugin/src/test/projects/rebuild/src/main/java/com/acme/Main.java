package com.acme;

import com.acme.my_shop.Clientset;
import com.acme.my_shop.DeepCopy;
import com.acme.my_shop.shop.v1.Widget;

class Main {
    Bakery bakery(Clientset clientset) {
        return DeepCopy.of(clientset.foodV1().bakeries("default").get("corner"));
    }

    Widget widget(Clientset clientset) {
        return clientset.shopV1().widgets("default").get("blue");
    }
}
