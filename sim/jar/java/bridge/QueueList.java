package simrun;

import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** A TopicPublishInfo, filled in as the client does from a route. */
final class QueueList {
    final Object publishInfo;
    private final Object[] slots;

    QueueList(Client client, ByteBuffer in) throws ReflectiveOperationException {
        String topic = Link.string(in);
        List<Object> queues = new ArrayList<>();
        for (int runs = in.getInt(); runs > 0; runs--) {
            String broker = Link.string(in);
            for (int id = in.getInt(), end = id + in.getInt(); id != end; id++) {
                queues.add(client.newQueue.newInstance(topic, broker, id));
            }
        }
        slots = queues.toArray();

        publishInfo = client.listType.getConstructor().newInstance();
        Client.call(publishInfo, "setMessageQueueList", queues);
        Client.call(publishInfo, "setHaveTopicRouterInfo", true);
        Method setRoute = Client.method(client.listType, "setTopicRouteData");
        Object route = setRoute.getParameterTypes()[0].getConstructor().newInstance();
        readQueueData(route, in);
        readBrokerData(route, in);
        setRoute.invoke(publishInfo, route);
    }

    /** Returns where this very object stood when the list was made, or -1. */
    int slotOf(Object queue) {
        for (int i = 0; i < slots.length; i++) {
            if (slots[i] == queue) {
                return i;
            }
        }
        return -1;
    }

    private static void readQueueData(Object route, ByteBuffer in) throws ReflectiveOperationException {
        for (Object data : fill(route, "setQueueDatas", in.getInt())) {
            Client.call(data, "setBrokerName", Link.string(in));
            Client.call(data, "setReadQueueNums", in.getInt());
            Client.call(data, "setWriteQueueNums", in.getInt());
            Client.call(data, "setPerm", in.getInt());
        }
    }

    private static void readBrokerData(Object route, ByteBuffer in) throws ReflectiveOperationException {
        for (Object data : fill(route, "setBrokerDatas", in.getInt())) {
            Client.call(data, "setBrokerName", Link.string(in));
            Client.call(data, "setCluster", Link.string(in));
            HashMap<Long, String> addresses = new HashMap<>();
            for (int members = in.getInt(); members > 0; members--) {
                addresses.put(in.getLong(), Link.string(in));
            }
            Client.call(data, "setBrokerAddrs", addresses);
        }
    }

    /** Gives a route a list of new elements, of the class that its setter takes in this release. */
    private static List<Object> fill(Object route, String setter, int count) throws ReflectiveOperationException {
        Method set = Client.method(route.getClass(), setter);
        Class<?> type = (Class<?>) ((ParameterizedType) set.getGenericParameterTypes()[0]).getActualTypeArguments()[0];
        List<Object> elements = new ArrayList<>();
        while (elements.size() < count) {
            elements.add(type.getConstructor().newInstance());
        }
        set.invoke(route, elements);
        return elements;
    }
}
