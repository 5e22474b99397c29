import * as $protobuf from "protobufjs";
import Long = require("long");

export namespace etcdserverpb {

    interface IMember extends etcdserverpb.Member.$Properties {
    }

    class Member {
        constructor(properties?: etcdserverpb.Member.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        name: string;
        peerURLs: string[];
        clientURLs: string[];
        isLearner: boolean;
        static encode(message: etcdserverpb.Member.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.Member & etcdserverpb.Member.$Shape;
    }

    namespace Member {
        interface $Properties {
            ID?: (number|Long|null);
            name?: (string|null);
            peerURLs?: (string[]|null);
            clientURLs?: (string[]|null);
            isLearner?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.Member.$Properties;
    }

    interface IMemberAddRequest extends etcdserverpb.MemberAddRequest.$Properties {
    }

    class MemberAddRequest {
        constructor(properties?: etcdserverpb.MemberAddRequest.$Properties);
        $unknowns?: Uint8Array[];
        peerURLs: string[];
        isLearner: boolean;
        static encode(message: etcdserverpb.MemberAddRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberAddRequest & etcdserverpb.MemberAddRequest.$Shape;
    }

    namespace MemberAddRequest {
        interface $Properties {
            peerURLs?: (string[]|null);
            isLearner?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberAddRequest.$Properties;
    }

    interface IMemberAddResponse extends etcdserverpb.MemberAddResponse.$Properties {
    }

    class MemberAddResponse {
        constructor(properties?: etcdserverpb.MemberAddResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        member?: (etcdserverpb.Member.$Properties|null);
        members: etcdserverpb.Member.$Properties[];
        static encode(message: etcdserverpb.MemberAddResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberAddResponse & etcdserverpb.MemberAddResponse.$Shape;
    }

    namespace MemberAddResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            member?: (etcdserverpb.Member.$Properties|null);
            members?: (etcdserverpb.Member.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberAddResponse.$Properties;
    }

    interface IMemberRemoveRequest extends etcdserverpb.MemberRemoveRequest.$Properties {
    }

    class MemberRemoveRequest {
        constructor(properties?: etcdserverpb.MemberRemoveRequest.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        static encode(message: etcdserverpb.MemberRemoveRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberRemoveRequest & etcdserverpb.MemberRemoveRequest.$Shape;
    }

    namespace MemberRemoveRequest {
        interface $Properties {
            ID?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberRemoveRequest.$Properties;
    }

    interface IMemberRemoveResponse extends etcdserverpb.MemberRemoveResponse.$Properties {
    }

    class MemberRemoveResponse {
        constructor(properties?: etcdserverpb.MemberRemoveResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        members: etcdserverpb.Member.$Properties[];
        static encode(message: etcdserverpb.MemberRemoveResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberRemoveResponse & etcdserverpb.MemberRemoveResponse.$Shape;
    }

    namespace MemberRemoveResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            members?: (etcdserverpb.Member.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberRemoveResponse.$Properties;
    }

    interface IMemberUpdateRequest extends etcdserverpb.MemberUpdateRequest.$Properties {
    }

    class MemberUpdateRequest {
        constructor(properties?: etcdserverpb.MemberUpdateRequest.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        peerURLs: string[];
        static encode(message: etcdserverpb.MemberUpdateRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberUpdateRequest & etcdserverpb.MemberUpdateRequest.$Shape;
    }

    namespace MemberUpdateRequest {
        interface $Properties {
            ID?: (number|Long|null);
            peerURLs?: (string[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberUpdateRequest.$Properties;
    }

    interface IMemberUpdateResponse extends etcdserverpb.MemberUpdateResponse.$Properties {
    }

    class MemberUpdateResponse {
        constructor(properties?: etcdserverpb.MemberUpdateResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        members: etcdserverpb.Member.$Properties[];
        static encode(message: etcdserverpb.MemberUpdateResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberUpdateResponse & etcdserverpb.MemberUpdateResponse.$Shape;
    }

    namespace MemberUpdateResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            members?: (etcdserverpb.Member.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberUpdateResponse.$Properties;
    }

    interface IMemberPromoteRequest extends etcdserverpb.MemberPromoteRequest.$Properties {
    }

    class MemberPromoteRequest {
        constructor(properties?: etcdserverpb.MemberPromoteRequest.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        static encode(message: etcdserverpb.MemberPromoteRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberPromoteRequest & etcdserverpb.MemberPromoteRequest.$Shape;
    }

    namespace MemberPromoteRequest {
        interface $Properties {
            ID?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberPromoteRequest.$Properties;
    }

    interface IMemberPromoteResponse extends etcdserverpb.MemberPromoteResponse.$Properties {
    }

    class MemberPromoteResponse {
        constructor(properties?: etcdserverpb.MemberPromoteResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        members: etcdserverpb.Member.$Properties[];
        static encode(message: etcdserverpb.MemberPromoteResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberPromoteResponse & etcdserverpb.MemberPromoteResponse.$Shape;
    }

    namespace MemberPromoteResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            members?: (etcdserverpb.Member.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberPromoteResponse.$Properties;
    }

    interface IMemberListRequest extends etcdserverpb.MemberListRequest.$Properties {
    }

    class MemberListRequest {
        constructor(properties?: etcdserverpb.MemberListRequest.$Properties);
        $unknowns?: Uint8Array[];
        linearizable: boolean;
        static encode(message: etcdserverpb.MemberListRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberListRequest & etcdserverpb.MemberListRequest.$Shape;
    }

    namespace MemberListRequest {
        interface $Properties {
            linearizable?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberListRequest.$Properties;
    }

    interface IMemberListResponse extends etcdserverpb.MemberListResponse.$Properties {
    }

    class MemberListResponse {
        constructor(properties?: etcdserverpb.MemberListResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        members: etcdserverpb.Member.$Properties[];
        static encode(message: etcdserverpb.MemberListResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberListResponse & etcdserverpb.MemberListResponse.$Shape;
    }

    namespace MemberListResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            members?: (etcdserverpb.Member.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberListResponse.$Properties;
    }

    interface IResponseHeader extends etcdserverpb.ResponseHeader.$Properties {
    }

    class ResponseHeader {
        constructor(properties?: etcdserverpb.ResponseHeader.$Properties);
        $unknowns?: Uint8Array[];
        clusterId: (number|Long);
        memberId: (number|Long);
        revision: (number|Long);
        raftTerm: (number|Long);
        static encode(message: etcdserverpb.ResponseHeader.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.ResponseHeader & etcdserverpb.ResponseHeader.$Shape;
    }

    namespace ResponseHeader {
        interface $Properties {
            clusterId?: (number|Long|null);
            memberId?: (number|Long|null);
            revision?: (number|Long|null);
            raftTerm?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.ResponseHeader.$Properties;
    }

    interface IRangeRequest extends etcdserverpb.RangeRequest.$Properties {
    }

    class RangeRequest {
        constructor(properties?: etcdserverpb.RangeRequest.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        rangeEnd: Uint8Array;
        limit: (number|Long);
        revision: (number|Long);
        sortOrder: etcdserverpb.RangeRequest.SortOrder;
        sortTarget: etcdserverpb.RangeRequest.SortTarget;
        serializable: boolean;
        keysOnly: boolean;
        countOnly: boolean;
        minModRevision: (number|Long);
        maxModRevision: (number|Long);
        minCreateRevision: (number|Long);
        maxCreateRevision: (number|Long);
        static encode(message: etcdserverpb.RangeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.RangeRequest & etcdserverpb.RangeRequest.$Shape;
    }

    namespace RangeRequest {
        interface $Properties {
            key?: (Uint8Array|null);
            rangeEnd?: (Uint8Array|null);
            limit?: (number|Long|null);
            revision?: (number|Long|null);
            sortOrder?: (etcdserverpb.RangeRequest.SortOrder|null);
            sortTarget?: (etcdserverpb.RangeRequest.SortTarget|null);
            serializable?: (boolean|null);
            keysOnly?: (boolean|null);
            countOnly?: (boolean|null);
            minModRevision?: (number|Long|null);
            maxModRevision?: (number|Long|null);
            minCreateRevision?: (number|Long|null);
            maxCreateRevision?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.RangeRequest.$Properties;

        enum SortOrder {
            NONE = 0,
            ASCEND = 1,
            DESCEND = 2
        }

        enum SortTarget {
            KEY = 0,
            VERSION = 1,
            CREATE = 2,
            MOD = 3,
            VALUE = 4
        }
    }

    interface IRangeResponse extends etcdserverpb.RangeResponse.$Properties {
    }

    class RangeResponse {
        constructor(properties?: etcdserverpb.RangeResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        kvs: mvccpb.KeyValue.$Properties[];
        more: boolean;
        count: (number|Long);
        static encode(message: etcdserverpb.RangeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.RangeResponse & etcdserverpb.RangeResponse.$Shape;
    }

    namespace RangeResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            kvs?: (mvccpb.KeyValue.$Properties[]|null);
            more?: (boolean|null);
            count?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.RangeResponse.$Properties;
    }

    interface IRangeStreamResponse extends etcdserverpb.RangeStreamResponse.$Properties {
    }

    class RangeStreamResponse {
        constructor(properties?: etcdserverpb.RangeStreamResponse.$Properties);
        $unknowns?: Uint8Array[];
        rangeResponse?: (etcdserverpb.RangeResponse.$Properties|null);
        static encode(message: etcdserverpb.RangeStreamResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.RangeStreamResponse & etcdserverpb.RangeStreamResponse.$Shape;
    }

    namespace RangeStreamResponse {
        interface $Properties {
            rangeResponse?: (etcdserverpb.RangeResponse.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.RangeStreamResponse.$Properties;
    }

    interface IPutRequest extends etcdserverpb.PutRequest.$Properties {
    }

    class PutRequest {
        constructor(properties?: etcdserverpb.PutRequest.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        value: Uint8Array;
        lease: (number|Long);
        prevKv: boolean;
        ignoreValue: boolean;
        ignoreLease: boolean;
        static encode(message: etcdserverpb.PutRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.PutRequest & etcdserverpb.PutRequest.$Shape;
    }

    namespace PutRequest {
        interface $Properties {
            key?: (Uint8Array|null);
            value?: (Uint8Array|null);
            lease?: (number|Long|null);
            prevKv?: (boolean|null);
            ignoreValue?: (boolean|null);
            ignoreLease?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.PutRequest.$Properties;
    }

    interface IPutResponse extends etcdserverpb.PutResponse.$Properties {
    }

    class PutResponse {
        constructor(properties?: etcdserverpb.PutResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        prevKv?: (mvccpb.KeyValue.$Properties|null);
        static encode(message: etcdserverpb.PutResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.PutResponse & etcdserverpb.PutResponse.$Shape;
    }

    namespace PutResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            prevKv?: (mvccpb.KeyValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.PutResponse.$Properties;
    }

    interface IDeleteRangeRequest extends etcdserverpb.DeleteRangeRequest.$Properties {
    }

    class DeleteRangeRequest {
        constructor(properties?: etcdserverpb.DeleteRangeRequest.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        rangeEnd: Uint8Array;
        prevKv: boolean;
        static encode(message: etcdserverpb.DeleteRangeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DeleteRangeRequest & etcdserverpb.DeleteRangeRequest.$Shape;
    }

    namespace DeleteRangeRequest {
        interface $Properties {
            key?: (Uint8Array|null);
            rangeEnd?: (Uint8Array|null);
            prevKv?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DeleteRangeRequest.$Properties;
    }

    interface IDeleteRangeResponse extends etcdserverpb.DeleteRangeResponse.$Properties {
    }

    class DeleteRangeResponse {
        constructor(properties?: etcdserverpb.DeleteRangeResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        deleted: (number|Long);
        prevKvs: mvccpb.KeyValue.$Properties[];
        static encode(message: etcdserverpb.DeleteRangeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DeleteRangeResponse & etcdserverpb.DeleteRangeResponse.$Shape;
    }

    namespace DeleteRangeResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            deleted?: (number|Long|null);
            prevKvs?: (mvccpb.KeyValue.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DeleteRangeResponse.$Properties;
    }

    interface IRequestOp extends etcdserverpb.RequestOp.$Properties {
    }

    class RequestOp {
        constructor(properties?: etcdserverpb.RequestOp.$Properties);
        $unknowns?: Uint8Array[];
        requestRange?: (etcdserverpb.RangeRequest.$Properties|null);
        requestPut?: (etcdserverpb.PutRequest.$Properties|null);
        requestDeleteRange?: (etcdserverpb.DeleteRangeRequest.$Properties|null);
        requestTxn?: (etcdserverpb.TxnRequest.$Properties|null);
        request?: ("requestRange"|"requestPut"|"requestDeleteRange"|"requestTxn");
        static encode(message: etcdserverpb.RequestOp.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.RequestOp & etcdserverpb.RequestOp.$Shape;
    }

    namespace RequestOp {
        interface $Properties {
            requestRange?: (etcdserverpb.RangeRequest.$Properties|null);
            requestPut?: (etcdserverpb.PutRequest.$Properties|null);
            requestDeleteRange?: (etcdserverpb.DeleteRangeRequest.$Properties|null);
            requestTxn?: (etcdserverpb.TxnRequest.$Properties|null);
            request?: ("requestRange"|"requestPut"|"requestDeleteRange"|"requestTxn");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          requestRange?: etcdserverpb.RangeRequest.$Shape|null;
          requestPut?: etcdserverpb.PutRequest.$Shape|null;
          requestDeleteRange?: etcdserverpb.DeleteRangeRequest.$Shape|null;
          requestTxn?: etcdserverpb.TxnRequest.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ request?: undefined; requestRange?: null; requestPut?: null; requestDeleteRange?: null; requestTxn?: null }|{ request?: "requestRange"; requestRange: etcdserverpb.RangeRequest.$Shape; requestPut?: null; requestDeleteRange?: null; requestTxn?: null }|{ request?: "requestPut"; requestRange?: null; requestPut: etcdserverpb.PutRequest.$Shape; requestDeleteRange?: null; requestTxn?: null }|{ request?: "requestDeleteRange"; requestRange?: null; requestPut?: null; requestDeleteRange: etcdserverpb.DeleteRangeRequest.$Shape; requestTxn?: null }|{ request?: "requestTxn"; requestRange?: null; requestPut?: null; requestDeleteRange?: null; requestTxn: etcdserverpb.TxnRequest.$Shape })
        );
    }

    interface IResponseOp extends etcdserverpb.ResponseOp.$Properties {
    }

    class ResponseOp {
        constructor(properties?: etcdserverpb.ResponseOp.$Properties);
        $unknowns?: Uint8Array[];
        responseRange?: (etcdserverpb.RangeResponse.$Properties|null);
        responsePut?: (etcdserverpb.PutResponse.$Properties|null);
        responseDeleteRange?: (etcdserverpb.DeleteRangeResponse.$Properties|null);
        responseTxn?: (etcdserverpb.TxnResponse.$Properties|null);
        response?: ("responseRange"|"responsePut"|"responseDeleteRange"|"responseTxn");
        static encode(message: etcdserverpb.ResponseOp.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.ResponseOp & etcdserverpb.ResponseOp.$Shape;
    }

    namespace ResponseOp {
        interface $Properties {
            responseRange?: (etcdserverpb.RangeResponse.$Properties|null);
            responsePut?: (etcdserverpb.PutResponse.$Properties|null);
            responseDeleteRange?: (etcdserverpb.DeleteRangeResponse.$Properties|null);
            responseTxn?: (etcdserverpb.TxnResponse.$Properties|null);
            response?: ("responseRange"|"responsePut"|"responseDeleteRange"|"responseTxn");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          responseRange?: etcdserverpb.RangeResponse.$Shape|null;
          responsePut?: etcdserverpb.PutResponse.$Shape|null;
          responseDeleteRange?: etcdserverpb.DeleteRangeResponse.$Shape|null;
          responseTxn?: etcdserverpb.TxnResponse.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ response?: undefined; responseRange?: null; responsePut?: null; responseDeleteRange?: null; responseTxn?: null }|{ response?: "responseRange"; responseRange: etcdserverpb.RangeResponse.$Shape; responsePut?: null; responseDeleteRange?: null; responseTxn?: null }|{ response?: "responsePut"; responseRange?: null; responsePut: etcdserverpb.PutResponse.$Shape; responseDeleteRange?: null; responseTxn?: null }|{ response?: "responseDeleteRange"; responseRange?: null; responsePut?: null; responseDeleteRange: etcdserverpb.DeleteRangeResponse.$Shape; responseTxn?: null }|{ response?: "responseTxn"; responseRange?: null; responsePut?: null; responseDeleteRange?: null; responseTxn: etcdserverpb.TxnResponse.$Shape })
        );
    }

    interface ICompare extends etcdserverpb.Compare.$Properties {
    }

    class Compare {
        constructor(properties?: etcdserverpb.Compare.$Properties);
        $unknowns?: Uint8Array[];
        result: etcdserverpb.Compare.CompareResult;
        target: etcdserverpb.Compare.CompareTarget;
        key: Uint8Array;
        version?: (number|Long|null);
        createRevision?: (number|Long|null);
        modRevision?: (number|Long|null);
        value?: (Uint8Array|null);
        lease?: (number|Long|null);
        rangeEnd: Uint8Array;
        targetUnion?: ("version"|"createRevision"|"modRevision"|"value"|"lease");
        static encode(message: etcdserverpb.Compare.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.Compare & etcdserverpb.Compare.$Shape;
    }

    namespace Compare {
        interface $Properties {
            result?: (etcdserverpb.Compare.CompareResult|null);
            target?: (etcdserverpb.Compare.CompareTarget|null);
            key?: (Uint8Array|null);
            version?: (number|Long|null);
            createRevision?: (number|Long|null);
            modRevision?: (number|Long|null);
            value?: (Uint8Array|null);
            lease?: (number|Long|null);
            rangeEnd?: (Uint8Array|null);
            targetUnion?: ("version"|"createRevision"|"modRevision"|"value"|"lease");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          result?: etcdserverpb.Compare.CompareResult|null;
          target?: etcdserverpb.Compare.CompareTarget|null;
          key?: Uint8Array|null;
          version?: number|Long|null;
          createRevision?: number|Long|null;
          modRevision?: number|Long|null;
          value?: Uint8Array|null;
          lease?: number|Long|null;
          rangeEnd?: Uint8Array|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ targetUnion?: undefined; version?: null; createRevision?: null; modRevision?: null; value?: null; lease?: null }|{ targetUnion?: "version"; version: number|Long; createRevision?: null; modRevision?: null; value?: null; lease?: null }|{ targetUnion?: "createRevision"; version?: null; createRevision: number|Long; modRevision?: null; value?: null; lease?: null }|{ targetUnion?: "modRevision"; version?: null; createRevision?: null; modRevision: number|Long; value?: null; lease?: null }|{ targetUnion?: "value"; version?: null; createRevision?: null; modRevision?: null; value: Uint8Array; lease?: null }|{ targetUnion?: "lease"; version?: null; createRevision?: null; modRevision?: null; value?: null; lease: number|Long })
        );

        enum CompareResult {
            EQUAL = 0,
            GREATER = 1,
            LESS = 2,
            NOT_EQUAL = 3
        }

        enum CompareTarget {
            VERSION = 0,
            CREATE = 1,
            MOD = 2,
            VALUE = 3,
            LEASE = 4
        }
    }

    interface ITxnRequest extends etcdserverpb.TxnRequest.$Properties {
    }

    class TxnRequest {
        constructor(properties?: etcdserverpb.TxnRequest.$Properties);
        $unknowns?: Uint8Array[];
        compare: etcdserverpb.Compare.$Properties[];
        success: etcdserverpb.RequestOp.$Properties[];
        failure: etcdserverpb.RequestOp.$Properties[];
        static encode(message: etcdserverpb.TxnRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.TxnRequest & etcdserverpb.TxnRequest.$Shape;
    }

    namespace TxnRequest {
        interface $Properties {
            compare?: (etcdserverpb.Compare.$Properties[]|null);
            success?: (etcdserverpb.RequestOp.$Properties[]|null);
            failure?: (etcdserverpb.RequestOp.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          compare?: etcdserverpb.Compare.$Shape[]|null;
          success?: etcdserverpb.RequestOp.$Shape[]|null;
          failure?: etcdserverpb.RequestOp.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }

    interface ITxnResponse extends etcdserverpb.TxnResponse.$Properties {
    }

    class TxnResponse {
        constructor(properties?: etcdserverpb.TxnResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        succeeded: boolean;
        responses: etcdserverpb.ResponseOp.$Properties[];
        static encode(message: etcdserverpb.TxnResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.TxnResponse & etcdserverpb.TxnResponse.$Shape;
    }

    namespace TxnResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            succeeded?: (boolean|null);
            responses?: (etcdserverpb.ResponseOp.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          header?: etcdserverpb.ResponseHeader.$Shape|null;
          succeeded?: boolean|null;
          responses?: etcdserverpb.ResponseOp.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }

    interface ICompactionRequest extends etcdserverpb.CompactionRequest.$Properties {
    }

    class CompactionRequest {
        constructor(properties?: etcdserverpb.CompactionRequest.$Properties);
        $unknowns?: Uint8Array[];
        revision: (number|Long);
        physical: boolean;
        static encode(message: etcdserverpb.CompactionRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.CompactionRequest & etcdserverpb.CompactionRequest.$Shape;
    }

    namespace CompactionRequest {
        interface $Properties {
            revision?: (number|Long|null);
            physical?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.CompactionRequest.$Properties;
    }

    interface ICompactionResponse extends etcdserverpb.CompactionResponse.$Properties {
    }

    class CompactionResponse {
        constructor(properties?: etcdserverpb.CompactionResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        static encode(message: etcdserverpb.CompactionResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.CompactionResponse & etcdserverpb.CompactionResponse.$Shape;
    }

    namespace CompactionResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.CompactionResponse.$Properties;
    }

    interface ILeaseGrantRequest extends etcdserverpb.LeaseGrantRequest.$Properties {
    }

    class LeaseGrantRequest {
        constructor(properties?: etcdserverpb.LeaseGrantRequest.$Properties);
        $unknowns?: Uint8Array[];
        TTL: (number|Long);
        ID: (number|Long);
        static encode(message: etcdserverpb.LeaseGrantRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseGrantRequest & etcdserverpb.LeaseGrantRequest.$Shape;
    }

    namespace LeaseGrantRequest {
        interface $Properties {
            TTL?: (number|Long|null);
            ID?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseGrantRequest.$Properties;
    }

    interface ILeaseGrantResponse extends etcdserverpb.LeaseGrantResponse.$Properties {
    }

    class LeaseGrantResponse {
        constructor(properties?: etcdserverpb.LeaseGrantResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        ID: (number|Long);
        TTL: (number|Long);
        error: string;
        static encode(message: etcdserverpb.LeaseGrantResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseGrantResponse & etcdserverpb.LeaseGrantResponse.$Shape;
    }

    namespace LeaseGrantResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            ID?: (number|Long|null);
            TTL?: (number|Long|null);
            error?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseGrantResponse.$Properties;
    }

    interface ILeaseRevokeRequest extends etcdserverpb.LeaseRevokeRequest.$Properties {
    }

    class LeaseRevokeRequest {
        constructor(properties?: etcdserverpb.LeaseRevokeRequest.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        static encode(message: etcdserverpb.LeaseRevokeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseRevokeRequest & etcdserverpb.LeaseRevokeRequest.$Shape;
    }

    namespace LeaseRevokeRequest {
        interface $Properties {
            ID?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseRevokeRequest.$Properties;
    }

    interface ILeaseRevokeResponse extends etcdserverpb.LeaseRevokeResponse.$Properties {
    }

    class LeaseRevokeResponse {
        constructor(properties?: etcdserverpb.LeaseRevokeResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        static encode(message: etcdserverpb.LeaseRevokeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseRevokeResponse & etcdserverpb.LeaseRevokeResponse.$Shape;
    }

    namespace LeaseRevokeResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseRevokeResponse.$Properties;
    }

    interface ILeaseKeepAliveRequest extends etcdserverpb.LeaseKeepAliveRequest.$Properties {
    }

    class LeaseKeepAliveRequest {
        constructor(properties?: etcdserverpb.LeaseKeepAliveRequest.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        static encode(message: etcdserverpb.LeaseKeepAliveRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseKeepAliveRequest & etcdserverpb.LeaseKeepAliveRequest.$Shape;
    }

    namespace LeaseKeepAliveRequest {
        interface $Properties {
            ID?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseKeepAliveRequest.$Properties;
    }

    interface ILeaseKeepAliveResponse extends etcdserverpb.LeaseKeepAliveResponse.$Properties {
    }

    class LeaseKeepAliveResponse {
        constructor(properties?: etcdserverpb.LeaseKeepAliveResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        ID: (number|Long);
        TTL: (number|Long);
        static encode(message: etcdserverpb.LeaseKeepAliveResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseKeepAliveResponse & etcdserverpb.LeaseKeepAliveResponse.$Shape;
    }

    namespace LeaseKeepAliveResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            ID?: (number|Long|null);
            TTL?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseKeepAliveResponse.$Properties;
    }

    interface ILeaseTimeToLiveRequest extends etcdserverpb.LeaseTimeToLiveRequest.$Properties {
    }

    class LeaseTimeToLiveRequest {
        constructor(properties?: etcdserverpb.LeaseTimeToLiveRequest.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        keys: boolean;
        static encode(message: etcdserverpb.LeaseTimeToLiveRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseTimeToLiveRequest & etcdserverpb.LeaseTimeToLiveRequest.$Shape;
    }

    namespace LeaseTimeToLiveRequest {
        interface $Properties {
            ID?: (number|Long|null);
            keys?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseTimeToLiveRequest.$Properties;
    }

    interface ILeaseTimeToLiveResponse extends etcdserverpb.LeaseTimeToLiveResponse.$Properties {
    }

    class LeaseTimeToLiveResponse {
        constructor(properties?: etcdserverpb.LeaseTimeToLiveResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        ID: (number|Long);
        TTL: (number|Long);
        grantedTTL: (number|Long);
        keys: Uint8Array[];
        static encode(message: etcdserverpb.LeaseTimeToLiveResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseTimeToLiveResponse & etcdserverpb.LeaseTimeToLiveResponse.$Shape;
    }

    namespace LeaseTimeToLiveResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            ID?: (number|Long|null);
            TTL?: (number|Long|null);
            grantedTTL?: (number|Long|null);
            keys?: (Uint8Array[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseTimeToLiveResponse.$Properties;
    }

    interface ILeaseLeasesRequest extends etcdserverpb.LeaseLeasesRequest.$Properties {
    }

    class LeaseLeasesRequest {
        constructor(properties?: etcdserverpb.LeaseLeasesRequest.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: etcdserverpb.LeaseLeasesRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseLeasesRequest & etcdserverpb.LeaseLeasesRequest.$Shape;
    }

    namespace LeaseLeasesRequest {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseLeasesRequest.$Properties;
    }

    interface ILeaseStatus extends etcdserverpb.LeaseStatus.$Properties {
    }

    class LeaseStatus {
        constructor(properties?: etcdserverpb.LeaseStatus.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        static encode(message: etcdserverpb.LeaseStatus.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseStatus & etcdserverpb.LeaseStatus.$Shape;
    }

    namespace LeaseStatus {
        interface $Properties {
            ID?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseStatus.$Properties;
    }

    interface ILeaseLeasesResponse extends etcdserverpb.LeaseLeasesResponse.$Properties {
    }

    class LeaseLeasesResponse {
        constructor(properties?: etcdserverpb.LeaseLeasesResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        leases: etcdserverpb.LeaseStatus.$Properties[];
        static encode(message: etcdserverpb.LeaseLeasesResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.LeaseLeasesResponse & etcdserverpb.LeaseLeasesResponse.$Shape;
    }

    namespace LeaseLeasesResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            leases?: (etcdserverpb.LeaseStatus.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.LeaseLeasesResponse.$Properties;
    }

    enum AlarmType {
        NONE = 0,
        NOSPACE = 1,
        CORRUPT = 2
    }

    interface IAlarmRequest extends etcdserverpb.AlarmRequest.$Properties {
    }

    class AlarmRequest {
        constructor(properties?: etcdserverpb.AlarmRequest.$Properties);
        $unknowns?: Uint8Array[];
        action: etcdserverpb.AlarmRequest.AlarmAction;
        memberID: (number|Long);
        alarm: etcdserverpb.AlarmType;
        static encode(message: etcdserverpb.AlarmRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.AlarmRequest & etcdserverpb.AlarmRequest.$Shape;
    }

    namespace AlarmRequest {
        interface $Properties {
            action?: (etcdserverpb.AlarmRequest.AlarmAction|null);
            memberID?: (number|Long|null);
            alarm?: (etcdserverpb.AlarmType|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.AlarmRequest.$Properties;

        enum AlarmAction {
            GET = 0,
            ACTIVATE = 1,
            DEACTIVATE = 2
        }
    }

    interface IAlarmMember extends etcdserverpb.AlarmMember.$Properties {
    }

    class AlarmMember {
        constructor(properties?: etcdserverpb.AlarmMember.$Properties);
        $unknowns?: Uint8Array[];
        memberID: (number|Long);
        alarm: etcdserverpb.AlarmType;
        static encode(message: etcdserverpb.AlarmMember.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.AlarmMember & etcdserverpb.AlarmMember.$Shape;
    }

    namespace AlarmMember {
        interface $Properties {
            memberID?: (number|Long|null);
            alarm?: (etcdserverpb.AlarmType|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.AlarmMember.$Properties;
    }

    interface IAlarmResponse extends etcdserverpb.AlarmResponse.$Properties {
    }

    class AlarmResponse {
        constructor(properties?: etcdserverpb.AlarmResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        alarms: etcdserverpb.AlarmMember.$Properties[];
        static encode(message: etcdserverpb.AlarmResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.AlarmResponse & etcdserverpb.AlarmResponse.$Shape;
    }

    namespace AlarmResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            alarms?: (etcdserverpb.AlarmMember.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.AlarmResponse.$Properties;
    }

    interface IStatusRequest extends etcdserverpb.StatusRequest.$Properties {
    }

    class StatusRequest {
        constructor(properties?: etcdserverpb.StatusRequest.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: etcdserverpb.StatusRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.StatusRequest & etcdserverpb.StatusRequest.$Shape;
    }

    namespace StatusRequest {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.StatusRequest.$Properties;
    }

    interface IStatusResponse extends etcdserverpb.StatusResponse.$Properties {
    }

    class StatusResponse {
        constructor(properties?: etcdserverpb.StatusResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        version: string;
        dbSize: (number|Long);
        leader: (number|Long);
        raftIndex: (number|Long);
        raftTerm: (number|Long);
        raftAppliedIndex: (number|Long);
        errors: string[];
        dbSizeInUse: (number|Long);
        isLearner: boolean;
        storageVersion: string;
        dbSizeQuota: (number|Long);
        downgradeInfo?: (etcdserverpb.DowngradeInfo.$Properties|null);
        static encode(message: etcdserverpb.StatusResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.StatusResponse & etcdserverpb.StatusResponse.$Shape;
    }

    namespace StatusResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            version?: (string|null);
            dbSize?: (number|Long|null);
            leader?: (number|Long|null);
            raftIndex?: (number|Long|null);
            raftTerm?: (number|Long|null);
            raftAppliedIndex?: (number|Long|null);
            errors?: (string[]|null);
            dbSizeInUse?: (number|Long|null);
            isLearner?: (boolean|null);
            storageVersion?: (string|null);
            dbSizeQuota?: (number|Long|null);
            downgradeInfo?: (etcdserverpb.DowngradeInfo.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.StatusResponse.$Properties;
    }

    interface IDowngradeInfo extends etcdserverpb.DowngradeInfo.$Properties {
    }

    class DowngradeInfo {
        constructor(properties?: etcdserverpb.DowngradeInfo.$Properties);
        $unknowns?: Uint8Array[];
        enabled: boolean;
        targetVersion: string;
        static encode(message: etcdserverpb.DowngradeInfo.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DowngradeInfo & etcdserverpb.DowngradeInfo.$Shape;
    }

    namespace DowngradeInfo {
        interface $Properties {
            enabled?: (boolean|null);
            targetVersion?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DowngradeInfo.$Properties;
    }

    interface IDefragmentRequest extends etcdserverpb.DefragmentRequest.$Properties {
    }

    class DefragmentRequest {
        constructor(properties?: etcdserverpb.DefragmentRequest.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: etcdserverpb.DefragmentRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DefragmentRequest & etcdserverpb.DefragmentRequest.$Shape;
    }

    namespace DefragmentRequest {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DefragmentRequest.$Properties;
    }

    interface IDefragmentResponse extends etcdserverpb.DefragmentResponse.$Properties {
    }

    class DefragmentResponse {
        constructor(properties?: etcdserverpb.DefragmentResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        static encode(message: etcdserverpb.DefragmentResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DefragmentResponse & etcdserverpb.DefragmentResponse.$Shape;
    }

    namespace DefragmentResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DefragmentResponse.$Properties;
    }

    interface IHashRequest extends etcdserverpb.HashRequest.$Properties {
    }

    class HashRequest {
        constructor(properties?: etcdserverpb.HashRequest.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: etcdserverpb.HashRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.HashRequest & etcdserverpb.HashRequest.$Shape;
    }

    namespace HashRequest {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.HashRequest.$Properties;
    }

    interface IHashResponse extends etcdserverpb.HashResponse.$Properties {
    }

    class HashResponse {
        constructor(properties?: etcdserverpb.HashResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        hash: number;
        static encode(message: etcdserverpb.HashResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.HashResponse & etcdserverpb.HashResponse.$Shape;
    }

    namespace HashResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            hash?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.HashResponse.$Properties;
    }

    interface IHashKVRequest extends etcdserverpb.HashKVRequest.$Properties {
    }

    class HashKVRequest {
        constructor(properties?: etcdserverpb.HashKVRequest.$Properties);
        $unknowns?: Uint8Array[];
        revision: (number|Long);
        static encode(message: etcdserverpb.HashKVRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.HashKVRequest & etcdserverpb.HashKVRequest.$Shape;
    }

    namespace HashKVRequest {
        interface $Properties {
            revision?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.HashKVRequest.$Properties;
    }

    interface IHashKVResponse extends etcdserverpb.HashKVResponse.$Properties {
    }

    class HashKVResponse {
        constructor(properties?: etcdserverpb.HashKVResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        hash: number;
        compactRevision: (number|Long);
        hashRevision: (number|Long);
        static encode(message: etcdserverpb.HashKVResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.HashKVResponse & etcdserverpb.HashKVResponse.$Shape;
    }

    namespace HashKVResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            hash?: (number|null);
            compactRevision?: (number|Long|null);
            hashRevision?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.HashKVResponse.$Properties;
    }

    interface ISnapshotRequest extends etcdserverpb.SnapshotRequest.$Properties {
    }

    class SnapshotRequest {
        constructor(properties?: etcdserverpb.SnapshotRequest.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: etcdserverpb.SnapshotRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.SnapshotRequest & etcdserverpb.SnapshotRequest.$Shape;
    }

    namespace SnapshotRequest {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.SnapshotRequest.$Properties;
    }

    interface ISnapshotResponse extends etcdserverpb.SnapshotResponse.$Properties {
    }

    class SnapshotResponse {
        constructor(properties?: etcdserverpb.SnapshotResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        remainingBytes: (number|Long);
        blob: Uint8Array;
        version: string;
        static encode(message: etcdserverpb.SnapshotResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.SnapshotResponse & etcdserverpb.SnapshotResponse.$Shape;
    }

    namespace SnapshotResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            remainingBytes?: (number|Long|null);
            blob?: (Uint8Array|null);
            version?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.SnapshotResponse.$Properties;
    }

    interface IMoveLeaderRequest extends etcdserverpb.MoveLeaderRequest.$Properties {
    }

    class MoveLeaderRequest {
        constructor(properties?: etcdserverpb.MoveLeaderRequest.$Properties);
        $unknowns?: Uint8Array[];
        targetID: (number|Long);
        static encode(message: etcdserverpb.MoveLeaderRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MoveLeaderRequest & etcdserverpb.MoveLeaderRequest.$Shape;
    }

    namespace MoveLeaderRequest {
        interface $Properties {
            targetID?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MoveLeaderRequest.$Properties;
    }

    interface IMoveLeaderResponse extends etcdserverpb.MoveLeaderResponse.$Properties {
    }

    class MoveLeaderResponse {
        constructor(properties?: etcdserverpb.MoveLeaderResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        static encode(message: etcdserverpb.MoveLeaderResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MoveLeaderResponse & etcdserverpb.MoveLeaderResponse.$Shape;
    }

    namespace MoveLeaderResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MoveLeaderResponse.$Properties;
    }

    interface IDowngradeRequest extends etcdserverpb.DowngradeRequest.$Properties {
    }

    class DowngradeRequest {
        constructor(properties?: etcdserverpb.DowngradeRequest.$Properties);
        $unknowns?: Uint8Array[];
        action: etcdserverpb.DowngradeRequest.DowngradeAction;
        version: string;
        static encode(message: etcdserverpb.DowngradeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DowngradeRequest & etcdserverpb.DowngradeRequest.$Shape;
    }

    namespace DowngradeRequest {
        interface $Properties {
            action?: (etcdserverpb.DowngradeRequest.DowngradeAction|null);
            version?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DowngradeRequest.$Properties;

        enum DowngradeAction {
            VALIDATE = 0,
            ENABLE = 1,
            CANCEL = 2
        }
    }

    interface IDowngradeResponse extends etcdserverpb.DowngradeResponse.$Properties {
    }

    class DowngradeResponse {
        constructor(properties?: etcdserverpb.DowngradeResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        version: string;
        static encode(message: etcdserverpb.DowngradeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DowngradeResponse & etcdserverpb.DowngradeResponse.$Shape;
    }

    namespace DowngradeResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            version?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DowngradeResponse.$Properties;
    }

    interface IWatchRequest extends etcdserverpb.WatchRequest.$Properties {
    }

    class WatchRequest {
        constructor(properties?: etcdserverpb.WatchRequest.$Properties);
        $unknowns?: Uint8Array[];
        createRequest?: (etcdserverpb.WatchCreateRequest.$Properties|null);
        cancelRequest?: (etcdserverpb.WatchCancelRequest.$Properties|null);
        progressRequest?: (etcdserverpb.WatchProgressRequest.$Properties|null);
        requestUnion?: ("createRequest"|"cancelRequest"|"progressRequest");
        static encode(message: etcdserverpb.WatchRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.WatchRequest & etcdserverpb.WatchRequest.$Shape;
    }

    namespace WatchRequest {
        interface $Properties {
            createRequest?: (etcdserverpb.WatchCreateRequest.$Properties|null);
            cancelRequest?: (etcdserverpb.WatchCancelRequest.$Properties|null);
            progressRequest?: (etcdserverpb.WatchProgressRequest.$Properties|null);
            requestUnion?: ("createRequest"|"cancelRequest"|"progressRequest");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          createRequest?: etcdserverpb.WatchCreateRequest.$Shape|null;
          cancelRequest?: etcdserverpb.WatchCancelRequest.$Shape|null;
          progressRequest?: etcdserverpb.WatchProgressRequest.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ requestUnion?: undefined; createRequest?: null; cancelRequest?: null; progressRequest?: null }|{ requestUnion?: "createRequest"; createRequest: etcdserverpb.WatchCreateRequest.$Shape; cancelRequest?: null; progressRequest?: null }|{ requestUnion?: "cancelRequest"; createRequest?: null; cancelRequest: etcdserverpb.WatchCancelRequest.$Shape; progressRequest?: null }|{ requestUnion?: "progressRequest"; createRequest?: null; cancelRequest?: null; progressRequest: etcdserverpb.WatchProgressRequest.$Shape })
        );
    }

    interface IWatchCreateRequest extends etcdserverpb.WatchCreateRequest.$Properties {
    }

    class WatchCreateRequest {
        constructor(properties?: etcdserverpb.WatchCreateRequest.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        rangeEnd: Uint8Array;
        startRevision: (number|Long);
        progressNotify: boolean;
        filters: etcdserverpb.WatchCreateRequest.FilterType[];
        prevKv: boolean;
        watchId: (number|Long);
        fragment: boolean;
        static encode(message: etcdserverpb.WatchCreateRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.WatchCreateRequest & etcdserverpb.WatchCreateRequest.$Shape;
    }

    namespace WatchCreateRequest {
        interface $Properties {
            key?: (Uint8Array|null);
            rangeEnd?: (Uint8Array|null);
            startRevision?: (number|Long|null);
            progressNotify?: (boolean|null);
            filters?: (etcdserverpb.WatchCreateRequest.FilterType[]|null);
            prevKv?: (boolean|null);
            watchId?: (number|Long|null);
            fragment?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.WatchCreateRequest.$Properties;

        enum FilterType {
            NOPUT = 0,
            NODELETE = 1
        }
    }

    interface IWatchCancelRequest extends etcdserverpb.WatchCancelRequest.$Properties {
    }

    class WatchCancelRequest {
        constructor(properties?: etcdserverpb.WatchCancelRequest.$Properties);
        $unknowns?: Uint8Array[];
        watchId: (number|Long);
        static encode(message: etcdserverpb.WatchCancelRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.WatchCancelRequest & etcdserverpb.WatchCancelRequest.$Shape;
    }

    namespace WatchCancelRequest {
        interface $Properties {
            watchId?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.WatchCancelRequest.$Properties;
    }

    interface IWatchProgressRequest extends etcdserverpb.WatchProgressRequest.$Properties {
    }

    class WatchProgressRequest {
        constructor(properties?: etcdserverpb.WatchProgressRequest.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: etcdserverpb.WatchProgressRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.WatchProgressRequest & etcdserverpb.WatchProgressRequest.$Shape;
    }

    namespace WatchProgressRequest {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.WatchProgressRequest.$Properties;
    }

    interface IWatchResponse extends etcdserverpb.WatchResponse.$Properties {
    }

    class WatchResponse {
        constructor(properties?: etcdserverpb.WatchResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        watchId: (number|Long);
        created: boolean;
        canceled: boolean;
        compactRevision: (number|Long);
        cancelReason: string;
        fragment: boolean;
        events: mvccpb.Event.$Properties[];
        static encode(message: etcdserverpb.WatchResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.WatchResponse & etcdserverpb.WatchResponse.$Shape;
    }

    namespace WatchResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            watchId?: (number|Long|null);
            created?: (boolean|null);
            canceled?: (boolean|null);
            compactRevision?: (number|Long|null);
            cancelReason?: (string|null);
            fragment?: (boolean|null);
            events?: (mvccpb.Event.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.WatchResponse.$Properties;
    }
}

export namespace v3electionpb {

    interface ICampaignRequest extends v3electionpb.CampaignRequest.$Properties {
    }

    class CampaignRequest {
        constructor(properties?: v3electionpb.CampaignRequest.$Properties);
        $unknowns?: Uint8Array[];
        name: Uint8Array;
        lease: (number|Long);
        value: Uint8Array;
        static encode(message: v3electionpb.CampaignRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.CampaignRequest & v3electionpb.CampaignRequest.$Shape;
    }

    namespace CampaignRequest {
        interface $Properties {
            name?: (Uint8Array|null);
            lease?: (number|Long|null);
            value?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.CampaignRequest.$Properties;
    }

    interface ICampaignResponse extends v3electionpb.CampaignResponse.$Properties {
    }

    class CampaignResponse {
        constructor(properties?: v3electionpb.CampaignResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        leader?: (v3electionpb.LeaderKey.$Properties|null);
        static encode(message: v3electionpb.CampaignResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.CampaignResponse & v3electionpb.CampaignResponse.$Shape;
    }

    namespace CampaignResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            leader?: (v3electionpb.LeaderKey.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.CampaignResponse.$Properties;
    }

    interface ILeaderKey extends v3electionpb.LeaderKey.$Properties {
    }

    class LeaderKey {
        constructor(properties?: v3electionpb.LeaderKey.$Properties);
        $unknowns?: Uint8Array[];
        name: Uint8Array;
        key: Uint8Array;
        rev: (number|Long);
        lease: (number|Long);
        static encode(message: v3electionpb.LeaderKey.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.LeaderKey & v3electionpb.LeaderKey.$Shape;
    }

    namespace LeaderKey {
        interface $Properties {
            name?: (Uint8Array|null);
            key?: (Uint8Array|null);
            rev?: (number|Long|null);
            lease?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.LeaderKey.$Properties;
    }

    interface ILeaderRequest extends v3electionpb.LeaderRequest.$Properties {
    }

    class LeaderRequest {
        constructor(properties?: v3electionpb.LeaderRequest.$Properties);
        $unknowns?: Uint8Array[];
        name: Uint8Array;
        static encode(message: v3electionpb.LeaderRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.LeaderRequest & v3electionpb.LeaderRequest.$Shape;
    }

    namespace LeaderRequest {
        interface $Properties {
            name?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.LeaderRequest.$Properties;
    }

    interface ILeaderResponse extends v3electionpb.LeaderResponse.$Properties {
    }

    class LeaderResponse {
        constructor(properties?: v3electionpb.LeaderResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        kv?: (mvccpb.KeyValue.$Properties|null);
        static encode(message: v3electionpb.LeaderResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.LeaderResponse & v3electionpb.LeaderResponse.$Shape;
    }

    namespace LeaderResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            kv?: (mvccpb.KeyValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.LeaderResponse.$Properties;
    }

    interface IResignRequest extends v3electionpb.ResignRequest.$Properties {
    }

    class ResignRequest {
        constructor(properties?: v3electionpb.ResignRequest.$Properties);
        $unknowns?: Uint8Array[];
        leader?: (v3electionpb.LeaderKey.$Properties|null);
        static encode(message: v3electionpb.ResignRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.ResignRequest & v3electionpb.ResignRequest.$Shape;
    }

    namespace ResignRequest {
        interface $Properties {
            leader?: (v3electionpb.LeaderKey.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.ResignRequest.$Properties;
    }

    interface IResignResponse extends v3electionpb.ResignResponse.$Properties {
    }

    class ResignResponse {
        constructor(properties?: v3electionpb.ResignResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        static encode(message: v3electionpb.ResignResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.ResignResponse & v3electionpb.ResignResponse.$Shape;
    }

    namespace ResignResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.ResignResponse.$Properties;
    }

    interface IProclaimRequest extends v3electionpb.ProclaimRequest.$Properties {
    }

    class ProclaimRequest {
        constructor(properties?: v3electionpb.ProclaimRequest.$Properties);
        $unknowns?: Uint8Array[];
        leader?: (v3electionpb.LeaderKey.$Properties|null);
        value: Uint8Array;
        static encode(message: v3electionpb.ProclaimRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.ProclaimRequest & v3electionpb.ProclaimRequest.$Shape;
    }

    namespace ProclaimRequest {
        interface $Properties {
            leader?: (v3electionpb.LeaderKey.$Properties|null);
            value?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.ProclaimRequest.$Properties;
    }

    interface IProclaimResponse extends v3electionpb.ProclaimResponse.$Properties {
    }

    class ProclaimResponse {
        constructor(properties?: v3electionpb.ProclaimResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        static encode(message: v3electionpb.ProclaimResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3electionpb.ProclaimResponse & v3electionpb.ProclaimResponse.$Shape;
    }

    namespace ProclaimResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3electionpb.ProclaimResponse.$Properties;
    }
}

export namespace mvccpb {

    interface IKeyValue extends mvccpb.KeyValue.$Properties {
    }

    class KeyValue {
        constructor(properties?: mvccpb.KeyValue.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        createRevision: (number|Long);
        modRevision: (number|Long);
        version: (number|Long);
        value: Uint8Array;
        lease: (number|Long);
        static encode(message: mvccpb.KeyValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): mvccpb.KeyValue & mvccpb.KeyValue.$Shape;
    }

    namespace KeyValue {
        interface $Properties {
            key?: (Uint8Array|null);
            createRevision?: (number|Long|null);
            modRevision?: (number|Long|null);
            version?: (number|Long|null);
            value?: (Uint8Array|null);
            lease?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = mvccpb.KeyValue.$Properties;
    }

    interface IEvent extends mvccpb.Event.$Properties {
    }

    class Event {
        constructor(properties?: mvccpb.Event.$Properties);
        $unknowns?: Uint8Array[];
        type: mvccpb.Event.EventType;
        kv?: (mvccpb.KeyValue.$Properties|null);
        prevKv?: (mvccpb.KeyValue.$Properties|null);
        static encode(message: mvccpb.Event.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): mvccpb.Event & mvccpb.Event.$Shape;
    }

    namespace Event {
        interface $Properties {
            type?: (mvccpb.Event.EventType|null);
            kv?: (mvccpb.KeyValue.$Properties|null);
            prevKv?: (mvccpb.KeyValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = mvccpb.Event.$Properties;

        enum EventType {
            PUT = 0,
            DELETE = 1
        }
    }
}

export namespace grpc {

    namespace health {

        namespace v1 {

            interface IHealthCheckRequest extends grpc.health.v1.HealthCheckRequest.$Properties {
            }

            class HealthCheckRequest {
                constructor(properties?: grpc.health.v1.HealthCheckRequest.$Properties);
                $unknowns?: Uint8Array[];
                service: string;
                static encode(message: grpc.health.v1.HealthCheckRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): grpc.health.v1.HealthCheckRequest & grpc.health.v1.HealthCheckRequest.$Shape;
            }

            namespace HealthCheckRequest {
                interface $Properties {
                    service?: (string|null);
                    $unknowns?: Uint8Array[];
                }
                type $Shape = grpc.health.v1.HealthCheckRequest.$Properties;
            }

            interface IHealthCheckResponse extends grpc.health.v1.HealthCheckResponse.$Properties {
            }

            class HealthCheckResponse {
                constructor(properties?: grpc.health.v1.HealthCheckResponse.$Properties);
                $unknowns?: Uint8Array[];
                status: grpc.health.v1.HealthCheckResponse.ServingStatus;
                static encode(message: grpc.health.v1.HealthCheckResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): grpc.health.v1.HealthCheckResponse & grpc.health.v1.HealthCheckResponse.$Shape;
            }

            namespace HealthCheckResponse {
                interface $Properties {
                    status?: (grpc.health.v1.HealthCheckResponse.ServingStatus|null);
                    $unknowns?: Uint8Array[];
                }
                type $Shape = grpc.health.v1.HealthCheckResponse.$Properties;

                enum ServingStatus {
                    UNKNOWN = 0,
                    SERVING = 1,
                    NOT_SERVING = 2,
                    SERVICE_UNKNOWN = 3
                }
            }
        }
    }
}

export namespace v3lockpb {

    interface ILockRequest extends v3lockpb.LockRequest.$Properties {
    }

    class LockRequest {
        constructor(properties?: v3lockpb.LockRequest.$Properties);
        $unknowns?: Uint8Array[];
        name: Uint8Array;
        lease: (number|Long);
        static encode(message: v3lockpb.LockRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3lockpb.LockRequest & v3lockpb.LockRequest.$Shape;
    }

    namespace LockRequest {
        interface $Properties {
            name?: (Uint8Array|null);
            lease?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3lockpb.LockRequest.$Properties;
    }

    interface ILockResponse extends v3lockpb.LockResponse.$Properties {
    }

    class LockResponse {
        constructor(properties?: v3lockpb.LockResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        key: Uint8Array;
        static encode(message: v3lockpb.LockResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3lockpb.LockResponse & v3lockpb.LockResponse.$Shape;
    }

    namespace LockResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            key?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3lockpb.LockResponse.$Properties;
    }

    interface IUnlockRequest extends v3lockpb.UnlockRequest.$Properties {
    }

    class UnlockRequest {
        constructor(properties?: v3lockpb.UnlockRequest.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        static encode(message: v3lockpb.UnlockRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3lockpb.UnlockRequest & v3lockpb.UnlockRequest.$Shape;
    }

    namespace UnlockRequest {
        interface $Properties {
            key?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3lockpb.UnlockRequest.$Properties;
    }

    interface IUnlockResponse extends v3lockpb.UnlockResponse.$Properties {
    }

    class UnlockResponse {
        constructor(properties?: v3lockpb.UnlockResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        static encode(message: v3lockpb.UnlockResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): v3lockpb.UnlockResponse & v3lockpb.UnlockResponse.$Shape;
    }

    namespace UnlockResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = v3lockpb.UnlockResponse.$Properties;
    }
}
